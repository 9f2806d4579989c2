"""The CPU engine's cache and settings, and stopping it."""
import os
from pathlib import Path

import pytest

from harness import Fragplay, image_code

GREEN = image_code("vec4(0, step(0.0, coord.x), 0, 1)")


def cache_entries(fragplay: Fragplay) -> list[Path]:
    return sorted((fragplay.folder / ".cache/fragplay/cpu").iterdir())


def draws_green(fragplay: Fragplay) -> bool:
    return bool((fragplay.picture(fragplay.write("a.glsl", GREEN), "--engine", "cpu") == (0, 255, 0)).all())


def test_a_second_start_takes_its_code_from_the_cache(fragplay: Fragplay) -> None:
    assert draws_green(fragplay)
    [entry] = cache_entries(fragplay)
    os.utime(entry, (0, 0))
    written = entry.stat().st_ino
    assert draws_green(fragplay)
    assert cache_entries(fragplay) == [entry] and entry.stat().st_ino == written and entry.stat().st_mtime > 0


def test_other_code_samplers_and_instructions_get_entries_of_their_own(fragplay: Fragplay) -> None:
    source = fragplay.write("a.glsl", image_code("texture(iChannel0, coord / 50.0)"))
    nearest, linear = (fragplay.picture(source, "--engine", "cpu", "--channel0", f"preset:bayer,filter={name}")
                       for name in ("nearest", "linear"))
    assert (nearest != linear).any() and draws_green(fragplay) and len(cache_entries(fragplay)) == 3
    fragplay.env["FRAGPLAY_CPU_SIMD"] = "sse2"
    assert draws_green(fragplay)
    assert len(cache_entries(fragplay)) == (4 if os.uname().machine == "x86_64" else 3)


@pytest.mark.parametrize("damage", ["empty", "cut short", "changed", "another's"])
def test_a_damaged_entry_is_made_again(fragplay: Fragplay, damage: str) -> None:
    fragplay.picture(fragplay.write("red.glsl", image_code("vec4(1, 0, 0, 1)")), "--engine", "cpu")
    [other] = cache_entries(fragplay)
    assert draws_green(fragplay)
    [entry] = set(cache_entries(fragplay)) - {other}
    whole = entry.read_bytes()
    entry.write_bytes({"empty": b"", "cut short": whole[:-99], "changed": whole[:200] + bytes(50) + whole[250:],
                       "another's": other.read_bytes()}[damage])
    assert draws_green(fragplay) and entry.read_bytes() == whole


def test_the_cache_drops_its_oldest_entries(fragplay: Fragplay) -> None:
    for age in range(3):
        entry = fragplay.write(f".cache/fragplay/cpu/old{age}", b"")
        os.truncate(entry, 50 << 20)
        os.utime(entry, (0, 1000 - age))
    assert draws_green(fragplay)
    assert [entry.name for entry in cache_entries(fragplay)][1:] == ["old0", "old1"]


def test_a_cache_that_cannot_be_written_is_no_failure(fragplay: Fragplay) -> None:
    fragplay.write(".cache", "a file")
    assert draws_green(fragplay)


def test_an_unknown_instruction_set_is_refused(fragplay: Fragplay) -> None:
    fragplay.env["FRAGPLAY_CPU_SIMD"] = "mmx"
    assert "avx2" in fragplay.fails("render", fragplay.write("a.glsl", GREEN), "-o", "a.png", "--engine", "cpu")


def test_an_endless_loop_is_reported_with_its_line(fragplay: Fragplay) -> None:
    fragplay.write("spin.glsl", "void mainImage(out vec4 color, vec2 coord) {\n\n  while (true) color.x++;\n}\n")
    message = fragplay.fails("render", "spin.glsl", "-o", "a.png", "--engine", "cpu", "--timeout", 0.2)
    assert "spin.glsl:3" in message and "--timeout" in message and not (fragplay.folder / "a.png").exists()


def test_checking_does_not_load_llvm(fragplay: Fragplay) -> None:
    fragplay.env["LD_DEBUG"] = "files"
    source = fragplay.write("a.glsl", GREEN)
    assert b"libLLVM" not in fragplay.run("check", source).stderr
    loaded = fragplay.run("render", source, "-o", "a.png", "--engine", "cpu").stderr
    # Some builds of Dear ImGui link libGL, which only dispatches. These two would load a driver.
    assert b"libLLVM" in loaded and b"libEGL" not in loaded and b"libGLX_" not in loaded
