"""Media files, and shaders in the site's JSON that read them."""
import io
import json
from typing import Any

import numpy as np
from PIL import Image

from harness import image_code

WOOD = "/media/a/1f7dca9c22f324751f2a5a59c9b181dfe3b5564a04b724c657732d0bf09c99db.jpg"
BAYER = "/media/a/85a6d68622b36995ccb98a89bbb119edf167c914660e4450d313de049320005c.png"
FOREST = "/media/a/94284d43be78f00eb6b298e6d78656a1b34e2b91b34940d02f1ca8b22310e8a0.png"
MUSIC = "/media/a/3c33c415862bb7964d256f4749408247da6596f2167dca2c86cc38f83c244aa6.mp3"

TEXELS = image_code("texelFetch(iChannel0, ivec2(coord), 0)")
# The centres of +X, -X, +Y, -Y, +Z and -Z, from left to right.
FACES = image_code("texture(iChannel0, mat3(1.)[int(coord.x) / 2] * (int(coord.x) % 2 == 0 ? 1. : -1.))")
FACE_COLORS = np.array([[255, 0, 0], [0, 255, 255], [0, 255, 0], [255, 0, 255], [0, 0, 255], [255, 255, 0]], np.uint8)


def noise(*shape: int) -> np.ndarray:
    return np.random.default_rng(1).integers(0, 256, shape, dtype=np.uint8)


def encoded(pixels: np.ndarray, kind: str = "PNG", **options: Any) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


def flat(color: Any, side: int = 4) -> np.ndarray:
    return np.full((side, side, 3), color, np.uint8)


def cube_files(first: str) -> dict[str, bytes]:
    """Six faces in `FACE_COLORS`, named by the site's rule."""
    stem, extension = first.rsplit(".", 1)
    names = [first] + [f"{stem.removesuffix('_0')}_{face}.{extension}" for face in range(1, 6)]
    return {name: encoded(flat(color)) for name, color in zip(names, FACE_COLORS)}


def api_reply(code: str, *inputs: tuple[str, str], shader_id: str = "abcDEF", vflip: bool = True,
              title: str = "Waves") -> str:
    """One Image pass, whose channels read each (kind, path) in turn."""
    sampler = {"filter": "nearest", "wrap": "clamp", "vflip": str(vflip).lower()}
    bound = [{"id": 1000 + n, "channel": n, "ctype": kind, "src": path, "sampler": sampler}
             for n, (kind, path) in enumerate(inputs)]
    image = {"type": "image", "name": "Image", "code": code, "inputs": bound, "outputs": []}
    info = {"id": shader_id, "name": title, "username": "ada"}
    return json.dumps({"Shader": {"ver": "0.1", "info": info, "renderpass": [image]}})
