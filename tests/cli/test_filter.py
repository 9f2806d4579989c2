"""`filter`: output frame n is input frame n, with the input's timing, colour, alpha and audio."""
import io
import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from harness import Fragplay, image_code, read_picture, to_linux_paths
from media_fixtures import encoded, noise
from recordings import decode, decode_exr, decode_frames, files_in, start, streams, wait_until, write_project
from videos import FRAME_COUNTER, PASS_THROUGH, encode, encode_frames, read_animation, set_display_matrix

INVERT = image_code("vec4(1.0 - texture(iChannel0, coord / iResolution.xy).rgb, 1)")
LOSSLESS = "--ffmpeg-arg=-qp", "--ffmpeg-arg=0"
# Silence, with a click at each half second.
CLICKS = "-f lavfi -i aevalsrc=0.8*lt(mod(t+0.5\\,1)\\,0.01):d=4"


def make_counter(fragplay: Fragplay, name: str, options: str = "", rate: str = "10", filters: str = "") -> Path:
    """40 frames that show their index, with B-frames where the codec has them."""
    return encode(fragplay, f"-f lavfi -i color=s=32x16:r={rate},{FRAME_COUNTER},trim=end_frame=40{filters} {options}"
                            " -crf 4 -g 8", name)


def run_filter(fragplay: Fragplay, *arguments: object, code: str = PASS_THROUGH,
               status: int = 0) -> subprocess.CompletedProcess[bytes]:
    return fragplay.run("filter", fragplay.write("fx.glsl", code), *arguments, status=status)


def read_indices(path: Path) -> list[int]:
    return ((decode_frames(path, (32, 16))[:, 8, 8, 1] + 2) // 4).tolist()


def read_frame_times(path: Path) -> list[float]:
    command = ["ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", "frame=pts_time", "-of", "json", path]
    return [float(frame["pts_time"]) for frame in json.loads(subprocess.check_output(command))["frames"]]


def find_click_time(path: Path) -> float:
    """Of the first click, from the first frame."""
    samples = decode(path, "-copyts", "-af", "aresample=44100:first_pts=0", "-ac", "1", "-f", "f32le")
    return np.argmax(abs(np.frombuffer(samples, "<f4")) > 0.3) / 44100 - read_frame_times(path)[0]


@pytest.mark.parametrize("name, options, engine", [
    ("a.mp4", "", "cpu"), ("a.mkv", "-output_ts_offset 10", "gl"), ("a.ts", "-c:v libx264", "cpu"),
    ("a.avi", "-c:v mpeg4 -bf 2 -q:v 1", "cpu")])
def test_frame_n_is_frame_n(fragplay: Fragplay, name: str, options: str, engine: str) -> None:
    video = make_counter(fragplay, name, options, rate="30000/1001")
    run_filter(fragplay, video, "-o", "{name}-out.mp4", "--engine", engine, *LOSSLESS)
    output = fragplay.folder / "a-out.mp4"
    assert read_indices(output) == list(range(40))
    assert streams(output)["video"]["avg_frame_rate"] == "30000/1001"


@pytest.mark.parametrize("name", ["a.mp4", "a.ts"])
def test_shards_ranges_and_tiles_keep_the_frame_numbers(fragplay: Fragplay, name: str) -> None:
    video = make_counter(fragplay, name, "-c:v libx264")
    run_filter(fragplay, video, "-o", "out/%02d.png", "--shard", "4/4", "--tile", 8)
    assert files_in(fragplay.folder / "out") == [f"{n}.png" for n in range(30, 40)]
    assert [(read_picture(fragplay.folder / f"out/{n}.png")[0, 0, 1] + 2) // 4 for n in (30, 39)] == [30, 39]
    run_filter(fragplay, video, "-o", "end.mp4", "--start", 3.7, "--duration", 5, *LOSSLESS)
    assert read_indices(fragplay.folder / "end.mp4") == [37, 38, 39]
    assert b"past its end" in run_filter(fragplay, video, "-o", "x.mp4", "--start", 9, status=1).stderr


def test_frames_hidden_by_an_edit_list_stay_hidden(fragplay: Fragplay) -> None:
    video = encode(fragplay, f"-ss 1.1 -i {make_counter(fragplay, 'whole.mp4').name} -c copy", "a.mp4")
    run_filter(fragplay, video, "-o", "out.mp4", *LOSSLESS)
    assert read_indices(fragplay.folder / "out.mp4") == list(range(11, 40))


@pytest.mark.parametrize("output", ["out.mp4", "out.webm", "out.mov", "out.gif"])
def test_a_variable_frame_rate_is_kept(fragplay: Fragplay, output: str) -> None:
    video = make_counter(fragplay, "a.mp4", "-fps_mode passthrough -enc_time_base 1:1000",
                         filters=",settb=1/1000,setpts=N*40+mod(N\\,3)*10+gte(N\\,20)*700")
    code = image_code("coord.x < 16.0 ? texture(iChannel0, vec2(0.5)) : vec4(iTime / 2.55)")
    run_filter(fragplay, video, "-o", output, "--quality", "high", code=code)
    times = read_frame_times(fragplay.folder / output)
    # Some versions of ffmpeg give the last frame 10 ms, which is too short for a GIF.
    indices = np.arange(max(len(times), 39) if output == "out.gif" else 40)
    expected = indices * 0.04 + indices % 3 * 0.01 + (indices >= 20) * 0.7
    assert times == pytest.approx(expected.tolist(), abs=1e-4)
    frames = decode_frames(fragplay.folder / output, (32, 16))[:, 8, :, 1]
    assert abs(frames[:, 4] - 4 * indices).max() <= 3 and abs(frames[:, 28] - 100 * expected).max() <= 3


def test_fps_resamples(fragplay: Fragplay) -> None:
    run_filter(fragplay, make_counter(fragplay, "a.mp4"), "-o", "out.mp4", "--fps", 4, *LOSSLESS)
    assert read_indices(fragplay.folder / "out.mp4") == [int(n * 2.5) for n in range(16)]


@pytest.mark.parametrize("name, options, output, arguments, is_copy, click_time", [
    ("a.mp4", "-c:a aac", "out.mp4", [], True, 0.5),
    ("a.mp4", "-c:a aac", "out.webm", [], False, 0.5),
    ("a.mkv", "-c:a pcm_s16le -vf setpts=PTS+2 -fps_mode passthrough", "out.mov", [], True, 0.3),
    ("a.mp4", "-c:a aac", "out.mp4", ["--start", 2.2], False, 0.3)])
def test_audio_stays_in_sync(fragplay: Fragplay, name: str, options: str, output: str, arguments: list[object],
                             is_copy: bool, click_time: float) -> None:
    video = make_counter(fragplay, name, f"{CLICKS} {options}")
    run_filter(fragplay, video, "-o", output, *arguments)
    result = fragplay.folder / output
    assert find_click_time(result) == pytest.approx(click_time, abs=0.004)
    if is_copy:
        assert decode(result, "-map", "a", "-c", "copy", "-f", "data") in decode(video, "-map", "a", "-c", "copy",
                                                                                 "-f", "data")
        assert streams(result)["audio"]["codec_name"] == streams(video)["audio"]["codec_name"]
    if arguments:
        assert float(streams(result)["audio"]["duration"]) == pytest.approx(1.8, abs=0.03)


def test_an_interrupted_filter_has_audio_as_long_as_its_video(fragplay: Fragplay) -> None:
    video = make_counter(fragplay, "a.mp4", CLICKS)
    hangs_on_frame_20 = PASS_THROUGH.replace("{", "{ for (float x = 0.; iFrame == 20 && x < 2.; x = fract(x + .3)) {}")
    process = start(fragplay, "filter", fragplay.write("fx.glsl", hangs_on_frame_20), video, "-o", "out/a.mov",
                    "--size", "256x256", "--engine", "cpu", "--ffmpeg-arg=-flush_packets", "--ffmpeg-arg=1")
    wait_until(lambda: any(path.stat().st_size > 1000 for path in fragplay.folder.glob("out/.*")))
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 1 and files_in(fragplay.folder / "out") == ["a.mov"]
    found = streams(fragplay.folder / "out/a.mov")
    assert float(found["audio"]["duration"]) == pytest.approx(float(found["video"]["duration"]), abs=0.05)


@pytest.mark.parametrize("pixel_format, tags", [
    ("yuv420p", "bt709:color_primaries=bt709:color_trc=bt709"),
    ("yuv420p", "unknown"),
    ("yuv420p10le", "bt2020nc:color_primaries=bt2020:color_trc=arib-std-b67")])
def test_pass_through_keeps_every_sample_and_tag(fragplay: Fragplay, pixel_format: str, tags: str) -> None:
    scale, sample_type = (4, "<u2") if "10" in pixel_format else (1, "u1")
    generator = np.random.default_rng(5)
    # Within the RGB gamut for every matrix.
    samples = np.concatenate([generator.integers(80 * scale, 170 * scale, 32 * 16),
                              generator.integers(104 * scale, 152 * scale, 32 * 8)]).astype(sample_type)
    video = encode(fragplay, f"-f rawvideo -pix_fmt {pixel_format} -s 32x16 -i - -vf setparams=colorspace={tags} -qp 0",
                   "a.mp4", samples.tobytes())
    run_filter(fragplay, video, "-o", "out.mp4", *LOSSLESS)
    assert (np.frombuffer(decode(fragplay.folder / "out.mp4", "-f", "rawvideo"), sample_type) == samples).all()
    before, after = ({"color_space": "smpte170m"} | streams(fragplay.folder / name)["video"]
                     for name in ("a.mp4", "out.mp4"))
    assert all(before.get(key) == after.get(key) for key in ("pix_fmt", "color_space", "color_primaries",
                                                             "color_transfer"))


@pytest.mark.parametrize("options, name", [
    ("-pix_fmt yuvj422p -c:v mjpeg -q:v 1", "a.avi"), ("-pix_fmt yuv444p -qp 0", "a.mp4"),
    ("-pix_fmt gbrp10le -c:v ffv1", "a.mkv"), ("-pix_fmt yuv411p -c:v ffv1", "a.mkv"), ("-c:v qtrle", "a.mov")])
def test_other_pixel_formats_keep_their_color(fragplay: Fragplay, options: str, name: str) -> None:
    video = encode_frames(fragplay, np.full((1, 16, 32, 4), [200, 60, 40, 255]), options, name)
    run_filter(fragplay, video, "-o", "out.png")
    assert abs(decode_frames(fragplay.folder / "out.png", (32, 16)) - [200, 60, 40, 255]).max() <= 2


def test_a_rotated_video_comes_out_upright(fragplay: Fragplay) -> None:
    frames = np.zeros((1, 16, 32, 4))
    frames[:, :8, :8] = 255
    video = encode_frames(fragplay, frames, "-pix_fmt yuv420p -qp 0", "a.mp4")
    set_display_matrix(video, 0, 1, -1, 0)
    run_filter(fragplay, video, "-o", "out.mp4", *LOSSLESS)
    assert streams(fragplay.folder / "out.mp4")["video"]["width"] == 16
    assert (decode_frames(fragplay.folder / "out.mp4", (16, 32))[0, ..., 0] == np.rot90(frames[0, ..., 0], -1)).all()


def test_video_alpha_is_kept_where_the_format_allows(fragplay: Fragplay) -> None:
    video = encode_frames(fragplay, np.full((2, 16, 32, 4), [200, 200, 200, 77]), "-pix_fmt yuva420p", "a.webm")
    for options, alpha in ([], 77), (["--opaque"], 255):
        run_filter(fragplay, video, "-o", "out.mov", *options)
        assert abs(decode_frames(fragplay.folder / "out.mov", (32, 16))[..., 3] - alpha).max() <= 1
    assert b"has alpha" in run_filter(fragplay, video, "-o", "out.mp4").stderr


def test_a_truncated_video_fails_and_leaves_the_old_output(fragplay: Fragplay) -> None:
    video = encode(fragplay, "-f lavfi -i testsrc=s=64x64:d=1 -c:v png -movflags +faststart", "a.mov")
    video.write_bytes(video.read_bytes()[:-300])
    old = fragplay.write("out.mp4", "old")
    assert b"a.mov" in run_filter(fragplay, video, "-o", old, status=1).stderr and old.read_text() == "old"


def test_images_keep_every_level_their_alpha_and_their_profile(fragplay: Fragplay) -> None:
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pixels = noise(7, 9, 4)
    run_filter(fragplay, fragplay.write("a.png", encoded(pixels, icc_profile=profile)), "-o", "b.webp",
               "--quality", "best")
    for source, output in ("a.png", "c.png"), ("b.webp", "d.jpg"), ("d.jpg", "e.png"):
        run_filter(fragplay, source, "-o", output)
        assert Image.open(fragplay.folder / output).info["icc_profile"] == profile
    assert (np.asarray(Image.open(fragplay.folder / "c.png")) == pixels).all()


def test_16_bit_png_and_exr_keep_their_precision(fragplay: Fragplay) -> None:
    source = fragplay.write("a.glsl", image_code("vec4(coord / 777.0, 0.5, 0.3)"))
    for name, options in ("a.png", ["--depth", 16]), ("a.exr", []):
        fragplay.run("render", source, "-o", name, "--size", "8x4", "--alpha", *options)
        run_filter(fragplay, name, "-o", f"out-{name}")
    before, after = (decode_frames(fragplay.folder / name, (8, 4), "rgba64le") for name in ("a.png", "out-a.png"))
    assert (before == after).all()
    before, after = (decode_exr(fragplay.folder / name, (8, 4)) for name in ("a.exr", "out-a.exr"))
    assert after == pytest.approx(before, rel=1e-6)


def test_an_opaque_rgba_image_stays_opaque(fragplay: Fragplay) -> None:
    image = fragplay.write("a.png", encoded(np.full((4, 4, 4), 255, np.uint8)))
    run_filter(fragplay, image, "-o", "out.png", code=image_code("0.5 * texture(iChannel0, coord)"))
    assert Image.open(fragplay.folder / "out.png").mode == "RGB"


def test_a_directory_continues_after_a_bad_file_and_resumes(fragplay: Fragplay) -> None:
    images = {"a.png": noise(4, 6, 3), "a.bmp": noise(3, 3, 3), "é %04d {}.PNG": noise(9, 2, 3)}
    for name, pixels in images.items():
        fragplay.write(f"in/{name}", encoded(pixels, name[-3:].upper()))
    for name in "in/b.jpg", "in/notes.txt", "in/._a.png":
        fragplay.write(name, "not an image")
    errors = run_filter(fragplay, "in", "missing.png", "-o", "out/{name}.png", code=INVERT, status=1).stderr.decode()
    errors = to_linux_paths(errors)
    assert errors.count("error:") == 2 and "in/b.jpg" in errors and "missing.png" in errors and "3 of 5" in errors
    outputs = {"a-2.png": "a.png", "a.png": "a.bmp", "é %04d {}.png": "é %04d {}.PNG"}
    assert files_in(fragplay.folder / "out") == list(outputs)
    assert all((read_picture(fragplay.folder / "out" / output) == 255 - images[name]).all()
               for output, name in outputs.items())

    (fragplay.folder / "in/b.jpg").unlink()
    (fragplay.folder / "out/a.png").unlink()
    kept = (fragplay.folder / "out/a-2.png").stat().st_ino
    run_filter(fragplay, "in", "-o", "out/{name}.png", "--resume", code=INVERT)
    assert files_in(fragplay.folder / "out") == list(outputs)
    assert (fragplay.folder / "out/a-2.png").stat().st_ino == kept
    run_filter(fragplay, "in", "-o", "shard/{name}.png", "--shard", "2/3")
    assert files_in(fragplay.folder / "shard") == ["a-2.png"]


def test_no_output_replaces_an_input(fragplay: Fragplay) -> None:
    contents = encoded(noise(2, 2, 3))
    files = [fragplay.write(f"in/{name}.png", contents) for name in ("a", "a-fx", "0")]
    for operand, output in ("in", "in/{name}.png"), ("in", "in/../in/{name}-fx.png"), ("in/%d.png", "in/%d.png"):
        assert b"is an input" in run_filter(fragplay, operand, "-o", output, code=INVERT, status=1).stderr
    assert all(file.read_bytes() == contents for file in files)
    assert b"{name}" in run_filter(fragplay, "in", "-o", "out.png", status=2).stderr


def test_a_sequence_keeps_its_numbers(fragplay: Fragplay) -> None:
    for number in range(998, 1002):
        fragplay.write(f"in/shot_{number:03}.png", encoded(np.full((16, 32, 3), (number - 998) * 4, np.uint8)))
    run_filter(fragplay, "in/shot_%03d.png", "-o", "out/{name}.%04d.png", code=INVERT)
    assert files_in(fragplay.folder / "out") == [f"shot.{number:04}.png" for number in range(998, 1002)]
    assert read_picture(fragplay.folder / "out/shot.1001.png")[0, 0, 0] == 243
    run_filter(fragplay, "in/shot_%03d.png", "-o", "out.mp4", "--fps", 24, *LOSSLESS)
    assert read_indices(fragplay.folder / "out.mp4") == [0, 1, 2, 3]
    assert streams(fragplay.folder / "out.mp4")["video"]["r_frame_rate"] == "24/1"
    (fragplay.folder / "in/shot_1000.png").unlink()
    assert b"shot_1000.png is missing" in run_filter(fragplay, "in/shot_%03d.png", "-o", "out.mp4", status=1).stderr


def test_the_input_goes_to_the_channel_that_expects_it(fragplay: Fragplay) -> None:
    image = fragplay.write("a.png", encoded(np.full((2, 2, 3), 200, np.uint8)))
    overlay = make_counter(fragplay, "overlay.mp4")
    second = fragplay.write("second.glsl", PASS_THROUGH.replace("iChannel0", "iChannel1"))
    both = fragplay.write("both.glsl", image_code("texture(iChannel0, coord) + texture(iChannel1, coord)"))
    buffered = write_project(fragplay, "p", PASS_THROUGH, PASS_THROUGH)
    for source, *options in ([second, "--channel1", "webcam"], [second, "--channel1", overlay],
                             [both, "--channel1", overlay], [buffered, "--channel0", "webcam,pass=A"]):
        done = fragplay.run("filter", source, image, "-o", "-", "--frames", 1, *options)
        assert done.stdout == bytes([200] * 12) and done.stderr == b""
    assert "no channel for the input" in fragplay.fails("filter", buffered, image, "-o", "out.png")


def test_an_animated_gif_keeps_its_delays(fragplay: Fragplay) -> None:
    first, *rest = (Image.new("L", (4, 4), level) for level in (0, 100, 200))
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=[50, 300, 120])
    run_filter(fragplay, fragplay.write("a.gif", file.getvalue()), "-o", "out.gif", code=INVERT)
    frames, durations = read_animation(fragplay.folder / "out.gif")
    assert frames[:, 0, 0, 0].tolist() == [255, 155, 55] and durations == [50, 300, 120]


def test_an_isf_filter_reads_the_input_as_input_image(fragplay: Fragplay) -> None:
    pixels = noise(3, 5, 3)
    source = fragplay.write("fx.fs", '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/\n'
                                     "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra; }")
    fragplay.run("filter", source, fragplay.write("a.png", encoded(pixels)), "-o", "out.png")
    assert (read_picture(fragplay.folder / "out.png") == pixels[..., ::-1]).all()
