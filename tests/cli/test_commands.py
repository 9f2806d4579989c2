"""The command line itself, and check, bench and manual."""
import json
import re
import subprocess

import pytest

from harness import Fragplay, image_code

COMMANDS = ["play", "render", "check", "fetch", "convert", "examples", "probe", "bench", "manual"]


@pytest.mark.parametrize("arguments, cause", [
    (["render", "a.glsl"], "--output"),
    (["check"], "SOURCE"),
    (["check", "a.glsl", "--colour"], "--colour"),
    (["render", "a.glsl", "-o", "a.png", "--size", "640"], "WxH"),
    (["render", "a.glsl", "-o", "a.png", "--size", "0x9"], "WxH"),
    (["render", "a.glsl", "-o", "a.png", "--engine", "vulkan"], "vulkan"),
    (["render", "a.glsl", "-o", "a.png", "--timeout", "soon"], "--timeout"),
    (["render", "a.glsl", "-o", "a.png", "--mouse", "1,2,3,4,5"], "--mouse"),
    (["check", "a.glsl", "--set", "speed"], "NAME=VALUE"),
    (["probe", "a.glsl", "--pixel", "3"], "--pixel"),
    (["probe", "a.glsl", "--pixel", "9,0", "--size", "9x9"], "outside"),
    (["rendr", "a.glsl"], "rendr"),
])
def test_wrong_usage_exits_2_and_names_the_cause(fragplay: Fragplay, arguments: list[str], cause: str) -> None:
    fragplay.write("a.glsl", image_code("vec4(1)"))
    assert cause in fragplay.fails(*arguments, status=2)
    assert not (fragplay.folder / "a.png").exists()


def test_help_takes_a_command(fragplay: Fragplay) -> None:
    assert b"--pixel" in fragplay.run("help", "probe").stdout
    assert b"Commands:" in fragplay.run("help").stdout


def test_check_goes_on_after_a_failure(fragplay: Fragplay) -> None:
    fragplay.write("bad.glsl", "\n" + image_code("vec4(typo)"))
    fragplay.write("good.glsl", image_code("vec4(1)"))
    done = fragplay.run("check", "bad.glsl", "good.glsl", status=1)
    assert done.stdout == b"good.glsl: ok\n"
    assert done.stderr.startswith(b"bad.glsl:2:62: error: ")


def test_the_cpu_engine_needs_no_gl_driver(fragplay: Fragplay) -> None:
    fragplay.env["__EGL_VENDOR_LIBRARY_FILENAMES"] = "none.json"
    source = fragplay.write("a.glsl", image_code("vec4(0, 1, 0, 1)"))
    for engine in ("auto", "cpu"):
        assert (fragplay.picture(source, "--engine", engine) == (0, 255, 0)).all()
    assert "--engine cpu" in fragplay.fails("render", source, "-o", "a.png", "--engine", "gl")


def test_bench_prints_a_line_of_json_for_each_source(fragplay: Fragplay) -> None:
    names = ['say "hi".glsl', "é.glsl"]
    for name in names:
        fragplay.write(name, image_code("vec4(sin(iTime))"))
    lines = fragplay.run("bench", *names, "--json", "--size", "64x36", "--frames", 3, "--engine", "gl").stdout
    results = [json.loads(line) for line in lines.splitlines()]
    assert [(result["source"], result["engine"], result["frames"]) for result in results] == [
        (name, "gl", 3) for name in names]
    assert all(result["first_frame_ms"] > 0 and result["frame_ms"] > 0 for result in results)


def test_the_manual_and_the_completions_hold_every_option(fragplay: Fragplay) -> None:
    options = {option for command in COMMANDS
               for option in re.findall(r"^  (?:-\w,)?--([\w-]+)", fragplay.run(command, "--help").stdout.decode(), re.M)}
    options.remove("help")
    assert {"size", "pixel", "channel0"} <= options
    for arguments in ([], ["--completions", "bash"], ["--completions", "zsh"], ["--completions", "fish"]):
        text = fragplay.run("manual", *arguments).stdout.decode().replace("\\-", "-")
        assert [word for word in [*COMMANDS, *options] if word not in text] == []


@pytest.mark.parametrize("line, offered", [
    ("fragplay rend", "render"),
    ("fragplay render --engine c", "cpu"),
    ("fragplay probe --pix", "--pixel"),
    ("fragplay render example:neb", "nebula"),
])
def test_bash_completes(fragplay: Fragplay, line: str, offered: str) -> None:
    script = fragplay.run("manual", "--completions", "bash").stdout.decode() + """
        COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDS=(${1//:/ : })
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _fragplay
        echo "${COMPREPLY[*]}" """
    done = subprocess.run(["bash", "-c", script, "bash", line], cwd=fragplay.folder, capture_output=True, text=True)
    assert done.stdout.split() == [offered]
