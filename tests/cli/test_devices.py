"""Choosing a device and a pipeline, and recording the same frames on each."""
import json
import subprocess

import numpy as np
import pytest
from harness import image_code, require_feature

GRADIENT = image_code("vec4(fract(coord / vec2(13, 7) + iTime), fract(coord.x * coord.y / 31.), coord.x / 40.)")
GL_4_1 = {"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_GLSL_VERSION_OVERRIDE": "410"}


def list_devices(fragplay):
    return [json.loads(line) for line in fragplay.run("devices", "--json").stdout.splitlines()]


def run_bench(fragplay, *options):
    fragplay.write("a.glsl", GRADIENT)
    return json.loads(fragplay.run("bench", "a.glsl", "--json", "--size", "16x8", "--frames", 1, *options).stdout)


def test_each_listed_device_can_be_selected_by_index_and_by_name(fragplay):
    require_feature("cpu")
    devices = list_devices(fragplay)
    assert [device["index"] for device in devices] == list(range(len(devices)))
    assert devices[-1]["engine"] == "cpu"
    for device in devices:
        for selector in (device["index"], device["name"].lower()):
            assert run_bench(fragplay, "--device", selector)["engine"] == device["engine"]


def test_a_wrong_device_is_a_usage_error_that_lists_the_devices(fragplay):
    require_feature("cpu")
    message = fragplay.fails("render", "example:depth", "-o", "a.png", "--device", "Voodoo", status=2)
    assert "--device" in message and "Voodoo" in message and "CPU" in message
    message = fragplay.fails("render", "example:depth", "-o", "a.png", "--device", "cpu", "--engine", "gl", status=2)
    assert "the CPU" in message
    assert not (fragplay.folder / "a.png").exists()


@pytest.mark.parametrize("pipeline", ["fragment", "compute"])
def test_bench_reports_the_pipeline(fragplay, pipeline):
    assert run_bench(fragplay, "--engine", "gl", "--pipeline", pipeline)["pipeline"] == pipeline


def test_opengl_4_1_runs_every_pass_as_a_fragment_shader(fragplay):
    if not run_bench(fragplay, "--engine", "gl")["device"].startswith("llvmpipe"):
        pytest.skip("only Mesa can be limited to OpenGL 4.1")
    expected = fragplay.picture("example:depth", "--engine", "gl")
    fragplay.env |= GL_4_1
    assert run_bench(fragplay, "--engine", "gl", "--pipeline", "compute")["pipeline"] == "fragment"
    assert np.array_equal(fragplay.picture("example:depth", "--engine", "gl", "--pipeline", "compute"), expected)


@pytest.mark.parametrize("output, options", [
    ("a.png", ["--alpha", "--supersample", 2, "--tile", 8]),
    ("a.png", ["--depth", 16, "--motion-blur", 3]),
    ("a.exr", ["--tile", 10, "--motion-blur", 2]),
    ("a.webm", ["--alpha", "--tile", 16, "--quality", "best"]),
    ("a.mov", ["--tile", 12]),
])
def test_frames_that_stay_on_the_device_equal_the_cpu_engines_untiled_ones(fragplay, output, options):
    def record(*arguments):
        fragplay.run("render", "a.glsl", "-o", output, "--size", "38x21", "--frames", 2, *arguments)
        decoded = subprocess.run(["ffmpeg", "-v", "error", "-i", output, "-pix_fmt", "rgba", "-f", "rawvideo", "-"],
                                 cwd=fragplay.folder, capture_output=True, check=True).stdout
        return np.frombuffer(decoded, np.uint8).astype(int)

    fragplay.write("a.glsl", GRADIENT)
    tile = options.index("--tile") if "--tile" in options else len(options)
    expected = record("--engine", "cpu", *options[:tile], *options[tile + 2:])
    assert expected.std() > 20
    for engine in (["--engine", "cpu"], ["--engine", "gl", "--pipeline", "compute"]):
        difference = np.abs(record(*engine, *options) - expected)
        assert difference.max() <= 3 and difference.mean() < 0.2
