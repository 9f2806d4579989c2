"""Shaders that are hard on a compiler end in an image or an error, and never hold up a signal or a batch."""
import shutil
import signal
import subprocess
import time

import pytest
from harness import MISSING_FEATURES, PROGRAM, image_code

ENGINES = ["gl", "cpu"]


def generate_call_tree(depth):
    functions = "".join(f"float f{level + 1}(float x) {{ return f{level}(x) + f{level}(x * .5 + {level}.); }}\n"
                        for level in range(depth))
    return "float f0(float x) { return sin(x) * .9; }\n" + functions + image_code(f"vec4(fract(f{depth}(coord.x)))")


def generate_branches(count):
    branches = "".join(f"if (a > fract({index}. * .37)) a = sin(a + {index}.); else a += coord.y * .01;\n"
                       for index in range(count))
    return f"void mainImage(out vec4 color, in vec2 coord) {{ float a = coord.x;\n{branches} color = vec4(a); }}"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_compile_times_out_and_the_batch_goes_on(fragplay, engine):
    fragplay.write("slow.glsl", generate_branches(20_000))
    fragplay.write("quick.glsl", image_code("vec4(1)"))
    message = fragplay.fails("render", "slow.glsl", "quick.glsl", "-o", "{name}.png", "--size", "8x8", "--engine",
                             engine, "--timeout", 4)
    assert "compiling" in message and "timed out after 4 s" in message and "--timeout" in message
    assert [path.name for path in fragplay.folder.glob("*.png")] == ["quick.png"]


def test_check_obeys_the_timeout(fragplay):
    fragplay.write("slow.glsl", generate_branches(20_000))
    assert "compiling slow timed out" in fragplay.fails("check", "slow.glsl", "--timeout", 0.01)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_one_signal_ends_a_compile(fragplay, engine, number):
    fragplay.write("slow.glsl", generate_branches(20_000))
    command = [PROGRAM, "render", "slow.glsl", "-o", "a.png", "--engine", engine, "--timeout", "1000"]
    with subprocess.Popen(command, cwd=fragplay.folder, env=fragplay.environment(), stderr=subprocess.PIPE) as process:
        try:
            time.sleep(2)
            process.send_signal(number)
            assert b"interrupted" in process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert process.returncode == 1 and not list(fragplay.folder.glob("*.png"))


def test_one_signal_ends_a_read_from_an_idle_pipe(fragplay):
    with subprocess.Popen([PROGRAM, "render", "-", "-o", "a.png"], cwd=fragplay.folder, env=fragplay.environment(),
                          stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # The write returns only once the program is reading.
        process.stdin.write(b" " * 200_000)
        process.stdin.flush()
        process.terminate()
        assert process.wait(timeout=20) == 1 and b"interrupted" in process.stderr.read()


def test_a_call_tree_too_large_for_a_driver_is_an_error(fragplay):
    fragplay.write("tree.glsl", generate_call_tree(17))
    message = fragplay.fails("render", "tree.glsl", "-o", "a.png", "--engine", "gl")
    assert "inlined" in message and ("--engine cpu" in message) == ("cpu" not in MISSING_FEATURES)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_full_cache_file_system_changes_nothing(fragplay, engine):
    fragplay.write("a.glsl", image_code("vec4(1)"))
    (fragplay.folder / ".cache").mkdir()
    # A private mount namespace leaves nothing mounted behind.
    script = 'mount -t tmpfs -o size=64k tmpfs .cache && { cat /dev/zero > .cache/filler; exec "$@"; }'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]

    def run(*command):
        return subprocess.run([*prefix, *command], cwd=fragplay.folder, env=fragplay.environment(), capture_output=True)

    if not shutil.which("unshare") or run("true").returncode != 0:
        pytest.skip("cannot mount a small file system here")
    result = run(PROGRAM, "render", "a.glsl", "-o", "-", "--size", "2x1", "--frames", "1", "--engine", engine)
    assert (result.returncode, result.stdout) == (0, b"\xff" * 6)
