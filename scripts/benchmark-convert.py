#!/usr/bin/env python3
"""Time `fragplay convert` on collections of growing size, to folders and back to one JSON file."""
import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path


def shader(number: int) -> dict[str, object]:
    """Two passes and 14 kB of code."""
    code = "".join(f"float wave{line}(vec2 p) {{ return sin(p.x * {number}.0); }} // \"{line}\"\n" for line in range(120))
    buffer = {"id": 257, "src": "/media/previz/buffer00.png", "ctype": "buffer", "channel": 0, "published": 1,
              "sampler": {"filter": "linear", "wrap": "clamp", "vflip": "true", "srgb": "false", "internal": "byte"}}
    passes = [{"type": kind, "name": name, "code": code, "inputs": [buffer], "outputs": [{"id": output, "channel": 0}]}
              for kind, name, output in (("image", "Image", 37), ("buffer", "Buffer A", 257))]
    return {"ver": "0.1", "info": {"id": f"{number:06}", "name": "Waves", "tags": ["sine"]}, "renderpass": passes}


def measure(*command: str | Path) -> str:
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return f"{time.perf_counter() - start:6.2f} s {usage.ru_maxrss / 1024:5.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragplay", type=Path, help="the program")
    parser.add_argument("counts", type=int, nargs="*", default=[1000, 10000], help="shaders in each collection")
    arguments = parser.parse_args()
    for count in arguments.counts:
        with tempfile.TemporaryDirectory() as scratch:
            export, folders, back = (Path(scratch) / name for name in ("all.json", "folders", "back.json"))
            with export.open("w") as file:
                file.writelines(("," if number else "[") + json.dumps(shader(number)) for number in range(count))
                file.write("]")
            print(f"{count:6} shaders: to folders {measure(arguments.fragplay, 'convert', export, '-o', folders)},"
                  f" back {measure(arguments.fragplay, 'convert', folders, '-o', back)}")


if __name__ == "__main__":
    main()
