"""`fragplay compare`."""
import json
import math
import os
from typing import Any

import numpy as np
import pytest
from PIL import Image

from harness import Fragplay, image_code, read_picture, to_linux_paths

GRADIENT = image_code("vec4(coord / iResolution.xy, fract(iTime), 1)")


def compare(fragplay: Fragplay, *arguments: object, status: int) -> list[dict[str, Any]]:
    output = fragplay.run("compare", *arguments, "--json", status=status).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def images(fragplay: Fragplay) -> None:
    """`b.png` differs from `a.png` by 5 levels, in the green of the top left pixel of 100."""
    levels = np.full((10, 10, 3), 100, np.uint8)
    Image.fromarray(levels).save(fragplay.folder / "a.png")
    levels[0, 0, 1] += 5
    Image.fromarray(levels).save(fragplay.folder / "b.png")


def test_images_are_measured(fragplay: Fragplay, images: None) -> None:
    same, different = compare(fragplay, "a.png", "a.png", "b.png", "--diff", "out", status=1)
    assert (same["source"], same["passed"], same["max_error"], same["psnr"]) == ("a.png", True, 0, "inf")
    assert (different["passed"], different["max_error"], different["outliers"]) == (False, 5, 1)
    assert different["psnr"] == pytest.approx(10 * math.log10(255 ** 2 * 300 / 25), abs=1e-3)
    difference = read_picture(fragplay.folder / to_linux_paths(different["diff"]))
    assert list(difference[0, 0]) == [0, 40, 0] and difference.sum() == 40

    table = [line.split() for line in fragplay.run("compare", "a.png", "b.png", status=1).stdout.decode().splitlines()]
    assert [row[:4] for row in table] == [["source", "passed", "max_error", "psnr"], ["b.png", "no", "5", "58.92"]]


@pytest.mark.parametrize("option, status", [("--tolerance=4", 1), ("--tolerance=5", 0), ("--outliers=0.9", 1),
                                            ("--outliers=1", 0), ("--tolerance=-1", 2)])
def test_limits_are_inclusive(fragplay: Fragplay, images: None, option: str, status: int) -> None:
    fragplay.run("compare", "a.png", "b.png", option, status=status)


def test_a_shader_is_rendered_as_render_does_at_the_reference_size(fragplay: Fragplay) -> None:
    fragplay.write("a.glsl", GRADIENT)
    options = ["--start", 0.5, "--supersample", 2]
    fragplay.run("render", "a.glsl", "-o", "expected.png", "--size", "12x8", *options)
    assert compare(fragplay, "expected.png", "a.glsl", *options, status=0)[0]["max_error"] == 0
    assert compare(fragplay, "expected.png", "a.glsl", status=1)[0]["max_error"] > 100
    assert "12x8" in compare(fragplay, "a.glsl", "expected.png", "--size", "4x4", status=1)[0]["error"]


def test_every_shader_sees_the_same_date(fragplay: Fragplay) -> None:
    fragplay.write("a.glsl", image_code("vec4(fract(iDate.w * vec3(7.3, 0.37, 0.01)), 1)"))
    compare(fragplay, "a.glsl", "a.glsl", "a.glsl", "--size", "2x2", status=0)


def test_a_bad_submission_is_a_failed_row(fragplay: Fragplay) -> None:
    fragplay.write("solution.glsl", GRADIENT)
    fragplay.write("typo/image.glsl", image_code("missing"))
    fragplay.write("endless/image.glsl", "void mainImage(out vec4 c, in vec2 p) { while (c.x >= 0.) c.x += p.x; }")
    fragplay.write("includes/main.glsl", '#include "../solution.glsl"\n')
    fragplay.write("damaged.png", b"\x89PNG")
    (fragplay.folder / "links").mkdir()
    (fragplay.folder / "links/main.glsl").symlink_to("../solution.glsl")
    os.mkfifo(fragplay.folder / "fifo.glsl")
    fragplay.write("good/image.glsl", GRADIENT)
    expected_errors = {"typo": "image.glsl:1:", "endless": "image.glsl:1", "includes/main.glsl": "may not read",
                       "damaged.png": "cannot decode", "links/main.glsl": "symbolic link", "fifo.glsl": "regular file",
                       "absent.glsl": "absent.glsl"}
    *failed, good = compare(fragplay, "solution.glsl", *expected_errors, "good", "--size", "4x4", "--timeout", 5,
                            "--engine", "cpu", status=1)
    assert good["passed"]
    for row, (source, error) in zip(failed, expected_errors.items(), strict=True):
        assert (row["source"], row["passed"], row["max_error"]) == (source, False, None) and error in row["error"]


def test_difference_images_have_distinct_names_and_replace_no_input(fragplay: Fragplay, images: None) -> None:
    original = (fragplay.folder / "b.png").read_bytes()
    for name in ("alice/image.png", "bob/image.png", "b-diff.png"):
        fragplay.write(name, original)
    rows = compare(fragplay, "a.png", "alice/image.png", "bob/image.png", "b.png", "b-diff.png", "--diff=.", status=1)
    assert [os.path.basename(to_linux_paths(row["diff"])) for row in rows] == [
        "alice-image-diff.png", "bob-image-diff.png", "b-2-diff.png", "b-diff-diff.png"]
    assert (fragplay.folder / "b-diff.png").read_bytes() == original


def test_a_directory_of_submissions_gives_a_row_each(fragplay: Fragplay) -> None:
    fragplay.write("class/alice/image.glsl", GRADIENT)
    fragplay.write("class/bob/image.glsl", image_code("vec4(1)"))
    rows = compare(fragplay, "class/alice", "class", "--size", "4x4", status=1)
    assert [(row["source"], row["passed"]) for row in rows] == [("class: alice", True), ("class: bob", False)]


def test_a_bad_reference_ends_the_command(fragplay: Fragplay, images: None) -> None:
    assert "absent.png" in fragplay.fails("compare", "absent.png", "a.png")
    fragplay.fails("compare", "a.png", status=2)
