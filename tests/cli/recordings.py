"""Shaders to record, and reading recordings back with ffprobe and ffmpeg."""
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from harness import PROGRAM, Fragplay, image_code

FRAME_IN_RED = image_code("vec4(float(iFrame) / 255.0, 0, 0, 1)")
COUNTER = image_code("texelFetch(iChannel0, ivec2(coord), 0) + 1.0")


def write_project(fragplay: Fragplay, name: str, image: str, buffer: str = "", sound: str = "") -> str:
    """A project folder. With a buffer, it and Image read it on channel 0."""
    channels = {"channels": {"0": {"buffer": "A"}}} if buffer else {}
    passes = [{"type": "buffer", "buffer": "A", "file": "buffer.glsl"} | channels] if buffer else []
    passes += [{"type": "sound", "file": "sound.glsl"}] if sound else []
    passes += [{"type": "image", "file": "image.glsl"} | channels]
    for entry in passes:
        fragplay.write(f"{name}/{entry['file']}", {"buffer": buffer, "sound": sound, "image": image}[entry["type"]])
    fragplay.write(f"{name}/fragplay.json", json.dumps({"version": 1, "passes": passes}))
    return name


def write_counter(fragplay: Fragplay) -> str:
    """Red is the number of frames that its buffer has run."""
    return write_project(fragplay, "counter", image_code("texelFetch(iChannel0, ivec2(coord), 0) / 255.0"), COUNTER)


def raw_frames(fragplay: Fragplay, source: object, *arguments: object, size: tuple[int, int] = (8, 4)) -> np.ndarray:
    """Levels as [frame, row from the top, column, channel]."""
    data = fragplay.run("render", source, "-o", "-", "--size", f"{size[0]}x{size[1]}", *arguments).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, size[1], size[0], 3).astype(int)


def streams(path: Path) -> dict[str, dict[str, Any]]:
    """What ffprobe says of the "video" and the "audio"."""
    command = ["ffprobe", "-v", "error", "-count_packets", "-show_streams", "-of", "json", f"file:{path}"]
    return {stream["codec_type"]: stream for stream in json.loads(subprocess.check_output(command))["streams"]}


def decode(path: Path, *options: str) -> bytes:
    return subprocess.check_output(["ffmpeg", "-v", "error", "-xerror", "-i", f"file:{path}", *options, "-"])


def decode_frames(path: Path, size: tuple[int, int], pixel_format: str = "rgba") -> np.ndarray:
    """RGBA as [frame, row from the top, column, channel]."""
    data = decode(path, "-fps_mode", "passthrough", "-pix_fmt", pixel_format, "-f", "rawvideo")
    levels = np.frombuffer(data, "<u2" if pixel_format == "rgba64le" else np.uint8)
    return levels.reshape(-1, size[1], size[0], 4).astype(int)


def decode_exr(path: Path, size: tuple[int, int]) -> np.ndarray:
    """RGB, and alpha if there is any, as [row from the top, column, channel]."""
    planes = np.frombuffer(decode(path, "-f", "rawvideo"), "<f4").reshape(-1, size[1], size[0])
    return np.dstack([planes[2], planes[0], planes[1], *planes[3:]])


def decode_sound(path: Path) -> np.ndarray:
    """Levels from -1 to 1 as [sample at 44100 Hz, left or right]."""
    return np.frombuffer(decode(path, "-ar", "44100", "-f", "f32le"), "<f4").reshape(-1, 2)


def start(fragplay: Fragplay, *arguments: object, **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=fragplay.folder, env=fragplay.environment(),
                            **{"stderr": subprocess.PIPE} | options)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def files_in(folder: Path) -> list[str]:
    """Hidden ones too, so that a temporary file that was left behind shows."""
    return sorted(path.name for path in folder.iterdir()) if folder.exists() else []
