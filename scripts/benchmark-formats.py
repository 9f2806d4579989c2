#!/usr/bin/python3
"""Times `fragplay render` to each format, at 720p and 4K, for a trivial and a heavy shader.

Prints a Markdown table of frames a second, for the whole process with its start-up, and in brackets the peak resident
megabytes of fragplay or of its ffmpeg, whichever is larger. Run it on a quiet machine.
"""
import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TRIVIAL = """void mainImage(out vec4 color, in vec2 coord) {
    color = 0.5 + 0.5 * cos(iTime + 6.0 * coord.xyxy / iResolution.y + vec4(0, 2, 4, 0));
}"""
HEAVY = """void mainImage(out vec4 color, in vec2 coord) {
    vec3 ray = normalize(vec3((coord - 0.5 * iResolution.xy) / iResolution.y, 1)), p = vec3(0, 0, iTime);
    color = vec4(0);
    for (int i = 0; i < 48; i++) {
        float d = abs(dot(sin(p), cos(p.yzx)) + 0.1 * sin(9.0 * p.x + 7.0 * p.z) - 1.0) * 0.4 + 0.01;
        color.rgb += 0.0006 / d * (1.0 + cos(p.z + vec3(0, 1, 2)));
        p += ray * d;
    }
}"""
SHADERS = {"trivial": TRIVIAL, "heavy": HEAVY}
SIZES = {"720p": (1280, 720), "4K": (3840, 2160)}
FORMATS = {
    "raw": ["-"],
    "png": ["%04d.png"],
    "png16": ["%04d.png", "--depth", "16"],
    "jpeg": ["%04d.jpg"],
    "exr": ["%04d.exr"],
    "h264": ["out.mp4"],
    "h265": ["out.mp4", "--codec", "h265"],
    "vp9": ["out.webm"],
    "prores": ["out.mov"],
    "gif": ["out.gif"],
}


@dataclass
class Cost:
    seconds: float
    peak_bytes: int


def measure(command: list[str], shader: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True) as process:
            process.stdin.write(shader)
            process.stdin.close()
            messages = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(messages)
        return Cost(seconds, usage.ru_maxrss * 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragplay", type=Path, help="the program")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--frames", type=int, default=180, help="at 720p; 4K gets as many pixels in all")
    for name, table in (("--formats", FORMATS), ("--sizes", SIZES), ("--shaders", SHADERS)):
        parser.add_argument(name, nargs="+", choices=table, default=list(table))
    options = parser.parse_args()

    cases = list(itertools.product(options.sizes, options.shaders))
    print("| Format |" + "".join(f" {size}, {shader} |" for size, shader in cases) + "\n|---|" + "--:|" * len(cases))
    for name in options.formats:
        cells = [name]
        for size, shader in cases:
            width, height = SIZES[size]
            frames = max(2, options.frames * 1280 * 720 // (width * height))
            cost = measure([str(options.fragplay.resolve()), "render", "-", "--engine", options.engine, "--size",
                            f"{width}x{height}", "--frames", str(frames), "-o", *FORMATS[name]], SHADERS[shader])
            cells.append(f"{frames / cost.seconds:.1f} ({cost.peak_bytes / 1e6:.0f})")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
