#!/usr/bin/python3
"""Measures how the CPU engine's compile time grows with a shader's size, and its memory for a huge texture.

Prints Markdown tables. Each time is the CPU time of a whole process that draws one small frame with an empty cache.
"""
import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path


def write_main(body: str, functions: str = "") -> str:
    return f"{functions}\nvoid mainImage(out vec4 o, vec2 p) {{ float x = p.x; int n = int(p.y);\n{body}\no.x = x; }}"


def repeat(template: str, count: int) -> str:
    return "\n".join(template.replace("@", str(index)) for index in range(count))


SHADERS: dict[str, tuple[int, Callable[[int], str]]] = {
    "Statements": (2000, lambda count: write_main(repeat("x = abs(x * .5 - p.y * @.25);", count))),
    "Branches": (200, lambda count: write_main(repeat("if (x < @.) x = cos(x * @.); else x -= p.y;", count))),
    "Texture lookups": (200, lambda count: write_main(repeat("x += texture(iChannel0, p / @.5).y;", count))),
    "Cases that fall through": (150, lambda count: write_main(
        f"switch (n) {{ {repeat('case @: x = x * .5 + @.;', count)} }}")),
    "Elements of an array argument": (200, lambda count: write_main(
        f"float values[{count}]; values[n] = x; for (int i = 0; i < n; i++) x += get(values, i);",
        f"float get(float values[{count}], int index) {{ return values[index]; }}")),
}


def measure_render(fragplay: str, code: str, channel: str) -> tuple[float, float]:
    """Returns CPU seconds and peak memory in GB."""
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory, "shader.glsl")
        source.write_text(code, encoding="utf-8")
        command = [fragplay, "render", str(source), "--engine", "cpu", "--channel0", channel, "--size", "64x64",
                   "-o", str(source.with_suffix(".png"))]
        with subprocess.Popen(command, env=os.environ | {"XDG_CACHE_HOME": directory},
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragplay", help="the program")
    fragplay = parser.parse_args().fragplay

    print("| Shader | Count | Time | At 10 times the count | Growth |\n|---|--:|--:|--:|--:|")
    for name, (count, generate) in SHADERS.items():
        small, large = (measure_render(fragplay, generate(size), "preset:rgba-noise-small")[0]
                        for size in (count, 10 * count))
        print(f"| {name} | {count:,} | {small:.2f} s | {large:.2f} s | {large / small:.0f}x |", flush=True)

    print("\n| 16384x8192 texture with mipmaps | Peak memory |\n|---|--:|")
    for suffix in ("jpg", "png"):
        with tempfile.TemporaryDirectory() as directory:
            image = f"{directory}/texture.{suffix}"
            subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc2=s=16384x8192", "-frames:v", "1",
                            image], check=True)
            _, peak = measure_render(fragplay, write_main("x = texture(iChannel0, p / 64.).x;"), image)
            print(f"| {suffix.upper()} | {peak:.2f} GB |", flush=True)


if __name__ == "__main__":
    main()
