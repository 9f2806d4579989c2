"""What the Windows program must do differently, tested under wine."""
import json
import os
import pty
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from desktop import eventually, running
from harness import PROGRAM, Fragplay, image_code, read_picture
from loopback_site import Site, reply
from recordings import files_in, start
from source_samples import STEEL, STEEL_CODE, api_pass, archive, assert_flat, png, shader, show
from window_fixtures import NOTICES, PANEL, Play

EXE = Path(os.environ["FRAGPLAY_EXE"])
HELPER = Path(os.environ["FRAGPLAY_HELPER"])
SMALL = ("--size", "4x2")


def to_windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def install_helper(path: Path) -> Path:
    """Returns the file in which that copy records its arguments."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(HELPER, path)
    return path.with_suffix(".arguments")


def list_visible_windows(name: str) -> list[str]:
    return subprocess.run(["xdotool", "search", "--onlyvisible", "--name", name], capture_output=True).stdout.split()


def test_paths_may_have_drives_and_any_characters_and_be_long(fragplay: Fragplay) -> None:
    directory = "/".join(["é 日本 😀" + "x" * 60] * 5)
    source = fragplay.write(f"{directory}/ü.glsl", show())
    texture = fragplay.write(f"{directory}/ß.png", png([STEEL]))
    for name in ("{name}.png", "{name}.exr"):
        fragplay.run("render", to_windows_path(source), "--channel0", to_windows_path(texture), *SMALL,
                     "-o", to_windows_path(source.with_name(name)))
    assert_flat(read_picture(source.with_suffix(".png")), STEEL)
    assert files_in(source.parent) == ["ß.png", "ü.exr", "ü.glsl", "ü.png"]


def test_a_shader_names_files_by_drive_or_file_url(fragplay: Fragplay) -> None:
    texture = fragplay.write("a.png", png([STEEL]))
    for name in (to_windows_path(texture), f"file:///Z:{texture}", f"file://z:{texture}"):
        assert_flat(fragplay.picture(fragplay.write("a.glsl", f'#iChannel0 "{name}"\n' + show())), STEEL)
    assert "no such file" in fragplay.fails("check", "C:\\a.png")


def test_a_confined_shader_reaches_no_drive_server_or_device(fragplay: Fragplay) -> None:
    private = fragplay.write("private/code.glsl", STEEL_CODE)
    fragplay.write("theirs/.hidden/code.glsl", STEEL_CODE)
    for name in (to_windows_path(private), "Z:..\\private\\code.glsl", "\\\\?\\" + to_windows_path(private),
                 "\\\\.\\" + to_windows_path(private), ".HIDDEN\\code.glsl", "CON"):
        fragplay.write("theirs/image.glsl", f'#include "{name}"')
        message = fragplay.fails("check", "theirs")
        assert "may not read" in message or "cannot find" in message


def test_wildcards_are_expanded(fragplay: Fragplay) -> None:
    for name in ("a.glsl", "é.glsl"):
        fragplay.write(name, STEEL_CODE)
    assert sorted(fragplay.run("check", "*.glsl").stdout.decode().splitlines()) == ["a.glsl: ok", "é.glsl: ok"]


def test_standard_streams_are_binary(fragplay: Fragplay) -> None:
    # A stream in text mode ends at 0x1A, and writes 0x0A as two bytes.
    code = "// \x1a\r\n" + image_code("vec4(10, 13, 26, 255) / 255.")
    output = fragplay.run("render", "-", "-o", "-", *SMALL, "--frames", 1, stdin=code.encode()).stdout
    assert output == bytes([10, 13, 26]) * 8


def test_a_console_shows_utf8(fragplay: Fragplay) -> None:
    terminal, child_side = pty.openpty()
    with subprocess.Popen(["wine", "cmd", "/c", to_windows_path(EXE), "check", "é-ж.glsl"], cwd=fragplay.folder,
                          stdin=child_side, stdout=child_side, stderr=child_side, start_new_session=True):
        os.close(child_side)
        output = b""
        with suppress(OSError):
            while block := os.read(terminal, 4096):
                output += block
    os.close(terminal)
    assert "é-ж.glsl" in output.decode()


@pytest.mark.parametrize(("name", "cause"), [("out/CON.png", "device"), ("nul/a.png", "device"),
                                             ("out/a:b.png", "cannot contain")])
def test_a_reserved_output_name_is_refused(fragplay: Fragplay, name: str, cause: str) -> None:
    assert cause in fragplay.fails("render", fragplay.write("a.glsl", STEEL_CODE), "-o", name, *SMALL)
    assert files_in(fragplay.folder / "out") == []


def test_reserved_names_in_an_archive_give_valid_outputs(fragplay: Fragplay) -> None:
    source = fragplay.write("a.zip", archive({"CON.glsl": STEEL_CODE, "a:b.glsl": STEEL_CODE}))
    fragplay.run("render", source, "-o", "out/{name}.png", *SMALL)
    assert files_in(fragplay.folder / "out") == ["CON_.png", "a_b.png"]


def test_a_file_that_another_program_has_open_is_replaced_whole_or_kept(fragplay: Fragplay) -> None:
    output = fragplay.write("out/a.png", "old")
    command = ("render", fragplay.write("a.glsl", STEEL_CODE), "-o", output, *SMALL)
    with running(["wine", HELPER, "hold", output], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"open\n"
        assert "Sharing violation" in fragplay.fails(*command)
        assert files_in(output.parent) == ["a.png"] and output.read_text() == "old"
        with start(fragplay, *command) as process:
            eventually(lambda: any(path.stat().st_size for path in output.parent.glob(".fragplay-*")))
            time.sleep(0.2)
            holder.stdin.close()
            assert process.wait() == 0
    assert_flat(read_picture(output), STEEL)


def test_the_cache_is_in_local_application_data(fragplay: Fragplay, site: Site) -> None:
    cache = Path(os.environ["WINEPREFIX"]) / "drive_c/users" / os.environ.get("USER", "root")
    cache /= "AppData/Local/fragplay/cache"
    shutil.rmtree(cache, ignore_errors=True)
    site.replies["/api/v1/shaders/abcdef"] = reply(json.dumps({"Shader": shader(api_pass("image", STEEL_CODE))}))
    fragplay.env |= {"XDG_CACHE_HOME": "", "SHADERTOY_API_KEY": "key"}
    fragplay.run("check", "abcdef", "--site", site.url)
    assert list(cache.rglob("abcdef*"))


def test_ffmpeg_comes_from_beside_the_program_or_the_path_and_gets_text(fragplay: Fragplay) -> None:
    awkward = 'title=" & calc %PATH% é \\'
    command = ("render", fragplay.write("a.glsl", STEEL_CODE), "-o", "a.mp4", *SMALL, "--frames", 1,
               "--ffmpeg-arg=-metadata", f"--ffmpeg-arg={awkward}")
    in_working_directory = install_helper(fragplay.folder / "ffmpeg.exe")
    assert "cannot find the program ffmpeg.exe on PATH or in" in fragplay.fails(*command)

    on_path = install_helper(fragplay.folder / "tools é/ffmpeg.exe")
    fragplay.env["WINEPATH"] = to_windows_path(on_path.parent)
    assert "the helper failed" in fragplay.fails(*command)
    assert awkward in on_path.read_text().splitlines()

    sibling = EXE.with_name("ffmpeg.exe")
    try:
        beside_program = install_helper(sibling)
        fragplay.fails(*command)
        beside_program.unlink()
    finally:
        sibling.unlink()
    assert not in_working_directory.exists()


def test_ctrl_c_leaves_only_whole_frames(fragplay: Fragplay) -> None:
    source = fragplay.write("a.glsl", STEEL_CODE)
    with start(fragplay, "render", source, "-o", "out/%04d.png", *SMALL, "--frames", 3000) as process:
        eventually((fragplay.folder / "out/0005.png").exists)
        # wine delivers it as the console's Ctrl-C event.
        process.send_signal(signal.SIGINT)
        assert b"stopped after" in process.stderr.read() and process.wait() == 1
    frames = sorted((fragplay.folder / "out").iterdir())
    assert 5 <= len(frames) < 3000
    assert all(frame.stem.isdigit() for frame in frames)
    assert_flat(read_picture(frames[-1]), STEEL)


def test_started_from_explorer_it_has_no_console_and_shows_errors_in_a_dialog(fragplay: Fragplay) -> None:
    command = f'"{to_windows_path(EXE)}" missing.glsl'
    with running(["wine", HELPER, "explorer", command], cwd=fragplay.folder) as explorer:
        dialog = eventually(lambda: list_visible_windows("^fragplay$"))[0]
        eventually(lambda: list_visible_windows(".") == [dialog], lambda: "a console is still open")
        subprocess.run(["xdotool", "windowfocus", dialog, "key", "Return"], check=True)
        assert explorer.wait(60) == 1


@pytest.mark.parametrize("command", [("probe", "--pixel", "1,1"), ("render", "--heatmap", "-o", "a.png", *SMALL)])
def test_inspection_says_why_it_is_unavailable(fragplay: Fragplay, command: tuple[str, ...]) -> None:
    assert "no CPU engine" in fragplay.fails(*command, fragplay.write("a.glsl", STEEL_CODE))


def test_a_project_saved_on_either_system_opens_on_the_other(fragplay: Fragplay) -> None:
    linux_program = Path(os.environ["FRAGPLAY_LINUX"])
    if not linux_program.exists():
        pytest.skip(f"there is no {linux_program}")
    fragplay.write("source/lib/é.glsl", "#define HALF 0.5\r\n")
    fragplay.write("source/art/prn é.png", png([STEEL]))
    fragplay.write("source/a.glsl", '#include "lib/é.glsl"\n#iChannel0 "art/prn é.png"\n'
                   + image_code("texture(iChannel0, vec2(HALF))"))

    def run(program: Path, *arguments: str) -> None:
        subprocess.run([program, *arguments], cwd=fragplay.folder, env=fragplay.environment(), check=True)

    trees = []
    for name, writer, reader in (("windows", PROGRAM, linux_program), ("linux", linux_program, PROGRAM)):
        (fragplay.folder / name).mkdir()
        for output in (f"{name}/project", f"{name}/export.json"):
            run(writer, "convert", "source/a.glsl", "-o", output)
            run(reader, "render", output, "-o", "a.png", "--engine", "gl", *SMALL)
            assert_flat(read_picture(fragplay.folder / "a.png"), STEEL)
        root = fragplay.folder / name
        trees.append({path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()})
    assert trees[0] == trees[1]


def test_vs_code_is_started_without_its_batch_file(fragplay: Fragplay, play: Play) -> None:
    arguments = install_helper(fragplay.folder / "VS Code/Code.exe")
    fragplay.env |= {"WINEPATH": to_windows_path(fragplay.write("VS Code/bin/code.cmd", "").parent),
                     "FRAGPLAY_EDITOR": 'code "--a b"'}
    source = fragplay.write("a&b.glsl", "\n  broken\n" + STEEL_CODE)
    window = play(source)
    window.choose("Open in editor", box=NOTICES)
    window.wait(lambda: arguments.exists() and arguments.read_text().count("\n") == 3)
    assert arguments.read_text().startswith(f"--a b\n--goto\n{to_windows_path(source)}:")


def test_stopping_a_recording_in_the_window_leaves_only_whole_frames(fragplay: Fragplay, play: Play) -> None:
    window = play(fragplay.write("a.glsl", STEEL_CODE))
    window.press("6")
    x, y = window.reads("Copy command", box=PANEL)
    window.click((x - 150, y))
    window.reads("Record to", box=(100, 40, 700, 100))
    window.enter("out/%04d.png")
    window.wait((fragplay.folder / "out/0002.png").exists)
    window.choose("Stop", box=PANEL)
    window.reads("Copy command", box=PANEL)
    names = files_in(fragplay.folder / "out")
    assert len(names) < 600 and not any(name.startswith(".") for name in names)
