"""Small shaders, pictures and archives for the tests of what fragplay reads."""
import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from harness import image_code
from PIL import Image

Json = dict[str, Any]
Color = tuple[int, int, int]

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
STEEL = (51, 102, 153)
STEEL_CODE = image_code("vec4(0.2, 0.4, 0.6, 1)")
SITE_IDS = {37: "4dfGRr", 257: "4dXGR8", 258: "XsXGR8"}


def show(channel: str = "iChannel0") -> str:
    """A shader that stretches a channel over the canvas."""
    return image_code(f"texture({channel}, coord / iResolution.xy)")


def assert_flat(picture: np.ndarray, color: Color) -> None:
    assert np.abs(picture - color).max() <= 1, f"{np.unique(picture.reshape(-1, 3), axis=0)} is not {color}"


def png(*rows: Sequence[Color]) -> bytes:
    """Rows from the top."""
    file = io.BytesIO()
    Image.fromarray(np.array(rows, dtype=np.uint8)).save(file, "PNG")
    return file.getvalue()


def archive(entries: Mapping[str | zipfile.ZipInfo, str | bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, contents in entries.items():
            packed.writestr(name, contents)
    return file.getvalue()


def api_input(kind: str, number: int | str, path: str | None, channel: int = 0, **sampler: object) -> Json:
    usual = {"filter": "linear", "wrap": "clamp", "vflip": "true", "srgb": "false", "internal": "byte"}
    return {"id": number, "src": path, "ctype": kind, "channel": channel, "sampler": usual | sampler, "published": 1}


def api_pass(kind: str, code: str, output: int | str | None = None, inputs: Sequence[Json] = ()) -> Json:
    outputs = [] if output is None else [{"id": output, "channel": 0}]
    return {"type": kind, "name": kind.title(), "description": "", "code": code, "inputs": list(inputs), "outputs": outputs}


def shader(*passes: Json, **info: object) -> Json:
    usual = {"id": "Ab3dEf", "name": "Steel", "username": "ada", "description": "", "tags": ["flat"], "likes": 3}
    return {"ver": "0.1", "info": usual | info, "renderpass": list(passes)}


def flat_shader(color: Color, **info: object) -> Json:
    return shader(api_pass("image", image_code(f"vec4(vec3{color} / 255.0, 1)"), 37), **info)


def steel_through_buffers() -> Json:
    """Buffer B is listed, and so runs, before Buffer A. Any other order leaves the first frame black."""
    return shader(
        api_pass("image", show("iChannel2"), 37, [api_input("buffer", 257, "/media/previz/buffer00.png", 2)]),
        api_pass("common", "const vec4 steel = vec4(0.2, 0.4, 0.6, 1);"),
        api_pass("buffer", image_code("steel"), 258),
        api_pass("buffer", show(), 257, [api_input("buffer", 258, "/media/previz/buffer01.png")]))


def in_site_shape(api_shader: Json) -> Json:
    result = json.loads(json.dumps(api_shader))
    for render_pass in result["renderpass"]:
        for item in render_pass["inputs"] + render_pass["outputs"]:
            item["id"] = SITE_IDS[item["id"]]
        for item in render_pass["inputs"]:
            item["type"], item["filepath"] = item.pop("ctype"), item.pop("src")
    return result
