"""Long recordings, and ones that go wrong."""
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from harness import IS_UNDER_WINE, PROGRAM, Fragplay, image_code, read_picture
from recordings import (FRAME_IN_RED, decode_sound, files_in, start, streams, wait_until, write_counter, write_project)

ENDLESS = ["--size", "32x32", "--frames", 100_000_000]
NOISE = image_code("fract(sin(dot(coord, vec2(12.9, 78.2)) + iTime + vec4(0, 1, 2, 3)) * 4375.5)")
SECOND_OF_DATE = image_code("vec4(mod(iDate.w, 200.0) / 255.0)")


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def interrupt_video(fragplay: Fragplay, source: object, name: str, *options: object) -> None:
    """Ctrl-C once ffmpeg has begun the file. As from a terminal, it goes to the whole process group."""
    def has_begun() -> bool:
        heads = []
        for path in (fragplay.folder / "out").glob(".fragplay-*"):
            try:
                with open(path, "rb") as file:
                    heads.append(file.read(8))
            except FileNotFoundError:
                continue
        return any(head.endswith(b"ftyp") for head in heads)

    with start(fragplay, "render", source, "-o", f"out/{name}", *options, start_new_session=True) as process:
        wait_until(lambda: has_begun() or process.poll() is not None)
        os.killpg(process.pid, signal.SIGINT)
        assert b"stopped after" in process.communicate()[1] and process.returncode == 1


def test_ctrl_c_leaves_a_video_that_plays_with_as_much_sound(fragplay: Fragplay) -> None:
    project = write_project(fragplay, "p", NOISE, sound="vec2 mainSound(int n, float t) { return vec2(sin(3e3 * t)); }")
    interrupt_video(fragplay, project, "a.mp4", "--size", "256x256", "--fps", 1000, "--duration", 100)
    assert files_in(fragplay.folder / "out") == ["a.mp4"]
    frames = int(streams(fragplay.folder / "out/a.mp4")["video"]["nb_read_packets"])
    assert 0 < frames < 100_000
    assert len(decode_sound(fragplay.folder / "out/a.mp4")) / 44100 == pytest.approx(frames / 1000, abs=0.05)


def test_ctrl_c_does_not_replace_a_finished_video(fragplay: Fragplay) -> None:
    old = fragplay.write("out/a.mp4", "finished")
    interrupt_video(fragplay, fragplay.write("a.glsl", NOISE), "a.mp4", *ENDLESS)
    assert old.read_text() == "finished"
    assert int(streams(fragplay.folder / "out/a.interrupted.mp4")["video"]["nb_read_packets"]) > 0


@pytest.mark.parametrize("signals", [[signal.SIGHUP], [signal.SIGTERM, signal.SIGINT, signal.SIGTERM]])
def test_a_sequence_that_is_stopped_has_only_whole_files(fragplay: Fragplay, signals: list[signal.Signals]) -> None:
    def forget_nohup() -> None:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    out = fragplay.folder / "out"
    with start(fragplay, "render", fragplay.write("a.glsl", NOISE), "-o", "out/%09d.png", *ENDLESS,
               preexec_fn=forget_nohup) as process:
        wait_until((out / "000000000.png").exists)
        for number in signals:
            process.send_signal(number)
        assert b"stopped after" in process.communicate()[1] and process.returncode == 1
    names = files_in(out)
    assert names == [f"{frame:09}.png" for frame in range(len(names))] and read_picture(out / names[-1]).std() > 50


@pytest.mark.parametrize("extension", ["png", "jpg", "exr"])
def test_resume_reuses_the_date(fragplay: Fragplay, extension: str) -> None:
    command = ["render", fragplay.write("a.glsl", SECOND_OF_DATE), "-o", f"out/%d.{extension}", "--size", "8x8",
               "--fps", 1, "--frames", 2]
    fragplay.run(*command, "--date", "2001-02-03 04:05:06.5")
    whole = contents(fragplay.folder / "out")
    (fragplay.folder / f"out/1.{extension}").unlink()
    fragplay.run(*command, "--resume")
    assert contents(fragplay.folder / "out") == whole


def test_shards_under_gnu_parallel_equal_the_whole_run(fragplay: Fragplay) -> None:
    command = ["render", write_counter(fragplay), "--size", "8x8", "--start", "0.1", "--frames", "11"]
    fragplay.run(*command, "-o", "whole/%04d.png")
    subprocess.run(["parallel", "--will-cite", "--halt", "now,fail=1", "--quote", PROGRAM, *command, "-o",
                    "parts/%04d.png", "--shard", "{}/3", ":::", "1", "2", "3"], cwd=fragplay.folder, check=True,
                   env=fragplay.environment() | {"PARALLEL_HOME": str(fragplay.folder)})
    assert contents(fragplay.folder / "parts") == contents(fragplay.folder / "whole")
    fragplay.run(*command, "-o", "one/%d.png", "--shard", "1/3")
    assert files_in(fragplay.folder / "one") == ["6.png", "7.png", "8.png"]


def test_a_batch_goes_on_after_a_failure_and_keeps_names_apart(fragplay: Fragplay) -> None:
    sources = {"a.glsl": "vec4(0)", "typo.glsl": "vec5(0)", "b/a.glsl": "vec4(1)", "%04d.glsl": "vec4(1)"}
    for name, color in sources.items():
        fragplay.write(name, image_code(color))
    message = fragplay.fails("render", "absent.glsl", *sources, "-o", "out/{name}.png", "--size", "2x2")
    assert "absent.glsl" in message and "typo.glsl:1:" in message
    assert len(files_in(fragplay.folder / "out")) == 3
    assert [read_picture(fragplay.folder / "out" / name).max() for name in ("a.png", "a-2.png")] == [0, 255]


def test_progress_is_a_bar_on_a_terminal_and_lines_elsewhere(fragplay: Fragplay) -> None:
    command = ["render", fragplay.write("a.glsl", FRAME_IN_RED), "-o", "-", *ENDLESS]
    for (reader, writer), is_terminal in ((pty.openpty(), True), (os.pipe(), False)):
        with start(fragplay, *command, stdout=subprocess.PIPE, stderr=writer) as process:
            os.close(writer)
            os.set_blocking(reader, False)
            with open(reader, "rb", buffering=0) as stream:
                shown = bytearray()
                wait_until(lambda: process.stdout.read(1 << 16) and not shown.extend(stream.read(999) or b"")
                           and b"left" in shown)
                process.kill()
        assert b"/100000000 frames" in shown and b"fps" in shown
        assert (b"\r[" in shown, b"\n" in shown) == (is_terminal, not is_terminal)


@pytest.mark.parametrize("options, message", [
    (["-o", "a.bmp"], ".png, .jpg"),
    (["-o", "a.mp4", "--size", "33x32"], "even width and height"),
    (["-o", "a.gif", "--fps", "0.001"], "at most 655.35 s"),
    (["-o", "a.mp4", "--alpha"], "no alpha"),
    (["-o", "a.webm", "--codec", "h264"], "WebM takes vp9"),
    (["-o", "a.png", "--fps", "1/0"], "--fps: expected"),
    (["-o", "a.png", "--frames", "2", "--duration", "1"], "not both"),
    (["-o", "a.png", "--date", "2023-02-29T00:00:00"], "--date: expected"),
    (["-o", "a.mp4", "--resume"], "must be an image sequence"),
    (["-o", "%d.png", "--shard", "3/2"], "from 1 to the shard count"),
    (["-o", "%d.png", "--shard", "1/2"], "pass --date"),
    (["a.glsl", "-o", "a.png"], "{name}")])
def test_wrong_usage_is_explained(fragplay: Fragplay, options: list[str], message: str) -> None:
    fragplay.write("a.glsl", SECOND_OF_DATE)
    assert message in fragplay.fails("render", "a.glsl", *options, status=2)
    assert [name for name in files_in(fragplay.folder) if name != ".cache"] == ["a.glsl"]


@pytest.mark.parametrize("script, message", [
    (None, "cannot find the program ffmpeg"),
    ("#!/bin/sh\necho 'out of cheese' >&2; exit 3\n", "status 3: out of cheese"),
    ("#!/bin/sh\nkill -9 $$\n", "ffmpeg was stopped")])
def test_a_missing_or_dying_ffmpeg_leaves_the_old_video(fragplay: Fragplay, script: str | None, message: str) -> None:
    if script:
        fragplay.write("bin/ffmpeg", script).chmod(0o755)
    fragplay.env["PATH"] = str(fragplay.folder / "bin")
    fragplay.write("out/a.mp4", "old")
    assert message in fragplay.fails("render", fragplay.write("a.glsl", NOISE), "-o", "out/a.mp4", *ENDLESS)
    assert contents(fragplay.folder / "out") == {"a.mp4": b"old"}


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.exr", "a.wav", "a.mp4", "a.webm", "a.gif"])
def test_a_disk_that_fills_leaves_the_old_file(fragplay: Fragplay, name: str) -> None:
    def limit_file_size() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    project = write_project(fragplay, "p", NOISE, sound="vec2 mainSound(int n, float t) { return vec2(0); }")
    fragplay.write(f"out/{name}", "old")
    with start(fragplay, "render", project, "-o", f"out/{name}", "--size", "256x128", "--frames", 8, "--mute",
               preexec_fn=limit_file_size) as process:
        assert f"cannot write out/{name}" in process.communicate()[1].decode() and process.returncode == 1
    assert contents(fragplay.folder / "out") == {name: b"old"}


def test_an_output_that_cannot_be_made_fails_before_drawing(fragplay: Fragplay) -> None:
    message = fragplay.fails("render", write_counter(fragplay), "-o", "counter/image.glsl/a.png", *ENDLESS)
    assert "cannot create the directory counter/image.glsl" in message
    assert "name too long" in fragplay.fails("render", "counter", "-o", f"out/{'a' * 300}.png", *ENDLESS)


def test_a_closed_pipe_is_an_error(fragplay: Fragplay) -> None:
    source = fragplay.write("a.glsl", NOISE)
    with start(fragplay, "render", source, "-o", "-", *ENDLESS, stdout=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        cause = b"Invalid argument" if IS_UNDER_WINE else b"Broken pipe"
        assert b"standard output: " + cause in process.stderr.read() and process.wait() == 1


def test_no_output_replaces_an_input(fragplay: Fragplay) -> None:
    fragplay.write("a.glsl", image_code("texture(iChannel0, coord)"))
    fragplay.write("code.png", FRAME_IN_RED)
    fragplay.write("take.png", "fragplay-performance 1\n")
    fragplay.run("render", "code.png", "-o", "in/03.png", "--size", "2x2")
    (fragplay.folder / "link.png").symlink_to("in/03.png")
    before = (fragplay.folder / "in/03.png").read_bytes()
    for options in (["code.png", "-o", "new/../code.png"],
                    ["a.glsl", "--channel0", "in/03.png", "-o", "in/03.png"],
                    ["a.glsl", "--channel0", "link.png", "-o", "in/%02d.png"],
                    ["code.png", "--performance", "take.png", "-o", "take.png"]):
        assert "it is an input" in fragplay.fails("render", *options, "--size", "2x2")
    assert contents(fragplay.folder / "in") == {"03.png": before}


@pytest.mark.parametrize("name", ["-y it's \"$HOME\"; é.mp4", "http:50%done/pipe:1 %d.gif", "50%done.png"])
def test_odd_names_just_work(fragplay: Fragplay, name: str) -> None:
    fragplay.run("render", fragplay.write("a.glsl", NOISE), "-o", name, "--size", "16x16", "--frames", 1)
    (fragplay.folder / name).rename(plain := fragplay.folder / f"plain{Path(name).suffix}")
    assert streams(plain)["video"]["width"] == 16


def peak_memory(fragplay: Fragplay, *arguments: object) -> int:
    """In MiB."""
    with start(fragplay, "render", *arguments, stdout=subprocess.DEVNULL, stderr=None) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss // 1024


def test_memory_does_not_grow_with_the_length(fragplay: Fragplay) -> None:
    command = [write_counter(fragplay), "-o", "-", "--size", "64x36", "--frames"]
    assert peak_memory(fragplay, *command, 100) > peak_memory(fragplay, *command, 10_000) - 8
