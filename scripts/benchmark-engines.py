#!/usr/bin/python3
"""Times the CPU engine against GL (llvmpipe, where there is no GPU), by size, threads and instruction set.

Prints a Markdown table of geometric means over the sources, which are eight bundled lessons unless others are given. A
frame's time is the median that `fragplay bench` gives. Run it on a quiet machine.
"""
import argparse
import itertools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

LESSONS = ["sphere-tracing", "soft-shadows", "ambient-occlusion", "ball-field", "fractal", "clouds", "noise-atlas-fog",
           "feedback"]
INSTRUCTION_SETS = {"widest": "", "AVX2": "avx2"}


def run(options: argparse.Namespace, arguments: list[str], **settings: object) -> bytes:
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    media = ["--media", options.media] if options.media else []
    return subprocess.run([options.fragplay, *arguments, *media], env=environment, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, check=True).stdout


def frame_times(options: argparse.Namespace, engine: str, size: str, threads: int, simd: str = "") -> list[float]:
    lines = run(options, ["bench", *options.sources, "--json", "--engine", engine, "--size", size, "--threads",
                          str(threads), "--frames", str(options.frames)], LP_NUM_THREADS=threads, FRAGPLAY_CPU_SIMD=simd)
    return [json.loads(line)["frame_ms"] for line in lines.splitlines()]


def start_times(options: argparse.Namespace, engine: str, source: str) -> list[float]:
    """Milliseconds for a whole process that draws one frame: with empty caches, then again."""
    times = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(2):
            start = time.perf_counter()
            run(options, ["render", source, "--engine", engine, "--size", "640x360", "--frames", "1", "-o", "-"],
                XDG_CACHE_HOME=cache)
            times.append((time.perf_counter() - start) * 1000)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragplay", type=Path, help="the program")
    parser.add_argument("sources", nargs="*", default=[f"example:{name}" for name in LESSONS])
    parser.add_argument("--media", help="as for fragplay")
    parser.add_argument("--sizes", nargs="+", default=["640x360", "3840x2160"])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--frames", type=int, default=3, help="timed for each source")
    options = parser.parse_args()

    print("| Size | Threads | GL, ms a frame | Instructions | CPU engine, ms | Speed-up | Least speed-up |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for size, threads in itertools.product(options.sizes, options.threads):
        theirs = frame_times(options, "gl", size, threads)
        for name, simd in INSTRUCTION_SETS.items():
            ours = frame_times(options, "cpu", size, threads, simd)
            gains = [gl / cpu for gl, cpu in zip(theirs, ours, strict=True)]
            print(f"| {size} | {threads} | {geometric_mean(theirs):.1f} | {name} | {geometric_mean(ours):.1f} |"
                  f" {geometric_mean(gains):.1f}x | {min(gains):.1f}x |", flush=True)

    print("\n| Engine | First frame with empty caches, ms | Second start, ms |\n|---|--:|--:|")
    for engine in ("gl", "cpu"):
        cold, warm = zip(*(start_times(options, engine, source) for source in options.sources))
        print(f"| {engine} | {geometric_mean(cold):.0f} | {geometric_mean(warm):.0f} |", flush=True)


if __name__ == "__main__":
    main()
