"""Someone else's shader stays in its folder, and within the limits."""
import json
import os
import zipfile
from collections.abc import Callable
from pathlib import Path

import pytest
from harness import Fragplay, image_code
from source_samples import (RED, STEEL, STEEL_CODE, api_input, api_pass, archive, assert_flat, flat_shader, png, shader, show)

REFUSAL = "may not read"
MEBIBYTE = 1 << 20


@pytest.fixture(autouse=True)
def private_files(fragplay: Fragplay) -> None:
    fragplay.write("private/code.glsl", STEEL_CODE)
    fragplay.write("private/photo.png", png([STEEL]))
    fragplay.write("theirs/.hidden/code.glsl", STEEL_CODE)
    (fragplay.folder / "theirs/door").symlink_to("../private")
    for name in ("code.glsl", "photo.png"):
        (fragplay.folder / f"theirs/link-{name}").symlink_to(f"../private/{name}")


def reading_picture(path: str) -> str:
    return json.dumps(shader(api_pass("image", show(), 37, [api_input("texture", 1, path)])))


@pytest.mark.parametrize("route", ["../private/", "..\\private\\", "{root}/private/", "file://{root}/private/", "door/", "link-",
                                   "gone/../door/", "door/../private/", "../theirs/../PRIVATE/"])
def test_no_route_leaves_the_folder(fragplay: Fragplay, route: str) -> None:
    route = route.format(root=fragplay.folder)
    fragplay.write("theirs/a.json", reading_picture(route + "photo.png"))
    assert REFUSAL in fragplay.fails("check", "theirs/a.json")
    (fragplay.folder / "theirs/a.json").unlink()
    fragplay.write("theirs/image.glsl", f'#include "{route}code.glsl"')
    assert REFUSAL in fragplay.fails("check", "theirs")


@pytest.mark.parametrize(("name", "contents"), [
    ("image.glsl", '#include ".hidden/code.glsl"'),
    ("image.glsl", '#iChannel0 "../private/code.glsl"\n' + show()),
    ("image.glsl", "#pragma map x=image:../private/photo.png\n" + show("x")),
    ("image.glsl", "uniform sampler2D u_tex0; // ../private/photo.png\nvoid main() {}"),
    ("fragplay.json", json.dumps({"version": 1, "passes": [{"type": "image", "file": "link-code.glsl"}]})),
    ("a.json", json.dumps(shader(api_pass("image", "") | {"filename": "../private/code.glsl"}))),
    ("a.json", reading_picture("/media/a/../../private/photo.png")),
    ("a.sha.json", json.dumps({"passes": {"A": {"path": "@/../private/code.glsl"}}})),
    ("a.zip", archive({"image.glsl": '#include "../../private/code.glsl"'})),
], ids=range(9))
def test_no_form_leaves_the_folder(fragplay: Fragplay, name: str, contents: str | bytes) -> None:
    path = fragplay.write(f"theirs/{name}", contents)
    assert REFUSAL in fragplay.fails("check", "theirs" if name == "image.glsl" else path)


def test_piped_text_has_no_folder_until_the_user_allows_one(fragplay: Fragplay) -> None:
    code = b'#include "private/code.glsl"'
    assert "--allow-read" in fragplay.fails("check", "-", stdin=code)
    assert_flat(fragplay.picture("-", "--allow-read", "private", stdin=code), STEEL)


def test_saving_earns_no_trust(fragplay: Fragplay) -> None:
    """The include is left alone while it is under `#if` and cannot be read."""
    code = f'#if 1\n#include "{fragplay.folder}/private/code.glsl"\n#endif\n'
    fragplay.run("convert", "-", "-o", "saved", stdin=code.encode())
    fragplay.run("convert", "saved", "-o", "saved.json")
    for source in ("saved", "saved/image.glsl", "saved.json"):
        assert "include" in fragplay.fails("check", source)
    fragplay.write("saved/other.glsl", '#include "../private/code.glsl"')
    assert REFUSAL in fragplay.fails("check", "saved/other.glsl")


def test_archive_entries_stay_in_memory(fragplay: Fragplay) -> None:
    assert "outside" in fragplay.fails("check", fragplay.write("a.zip", archive({"image.glsl": STEEL_CODE, "../escaped.glsl": ""})))
    link = zipfile.ZipInfo("lib.glsl")
    link.external_attr = 0o120777 << 16
    entries = {"image.glsl": '#include "lib.glsl"', link: str(fragplay.folder / "private/code.glsl")}
    assert "cannot find" in fragplay.fails("check", fragplay.write("b.zip", archive(entries)))


def test_titles_stay_text(fragplay: Fragplay) -> None:
    titles = ["../../escaped", "/absolute", "..", "-rf", "\x1b]0;owned\x07", "é" * 300]
    fragplay.write("all.json", json.dumps([flat_shader(RED, id=title, name=title) for title in titles]))
    fragplay.run("convert", "all.json", "-o", "deep/down/out")
    made = list((fragplay.folder / "deep/down/out").iterdir())
    assert len(made) == len(titles) and all(path.name[0].isalnum() and path.name.isprintable() for path in made)
    assert "\x1b" not in fragplay.fails("check", "all.json", "--pick", "none")


def huge_file(path: Path, start: bytes = b"") -> Path:
    path.write_bytes(start)
    os.truncate(path, 4096 * MEBIBYTE)
    return path


def includes(fragplay: Fragplay, depth: int, fan: int, leaf: str) -> Path:
    fragplay.write(f"{depth}.glsl", leaf)
    for level in range(depth):
        fragplay.write(f"{level}.glsl", f'#include "{level + 1}.glsl"\n' * fan)
    return fragplay.folder / "0.glsl"


def buffer_chain(fragplay: Fragplay) -> Path:
    return [fragplay.write(f"{level}.glsl", f'#iChannel0 "{level + 1}.glsl"\n' + image_code("vec4(0)")) for level in range(20)][0]


EXCESSES: dict[str, Callable[[Fragplay], object]] = {
    "code": lambda fragplay: huge_file(fragplay.folder / "a.glsl"),
    "export": lambda fragplay: huge_file(fragplay.folder / "a.json", b'[{"'),
    "endless": lambda fragplay: "/dev/zero",
    "include-depth": lambda fragplay: includes(fragplay, 70, 1, ""),
    "include-count": lambda fragplay: includes(fragplay, 30, 2, ""),
    "include-bytes": lambda fragplay: includes(fragplay, 3, 10, " " * MEBIBYTE),
    "buffers": buffer_chain,
    "buffer-area": lambda fragplay: fragplay.write("a.json", json.dumps(shader(
        api_pass("image", ""), *[api_pass("buffer", "") | {"fragplay": {"size": [8000, 8000]}}] * 2))),
    "json-depth": lambda fragplay: fragplay.write("a.json", '{"a":' + "[" * MEBIBYTE),
    "json-values": lambda fragplay: fragplay.write("a.json", '{"a":[' + "{}," * 4 * MEBIBYTE),
    "json-members": lambda fragplay: fragplay.write("a.json", json.dumps(dict.fromkeys(range(300), 0))),
    "json-string": lambda fragplay: fragplay.write("a.json", '{"a":"' + "x" * 40 * MEBIBYTE + '"}'),
    "passes": lambda fragplay: fragplay.write("a.json", json.dumps(shader(*[api_pass("common", "")] * 40))),
    "unpacked": lambda fragplay: fragplay.write("a.zip", archive({f"{n}.png": bytes(20 * MEBIBYTE) for n in range(13)})),
}


@pytest.mark.parametrize("name", EXCESSES)
def test_excess_is_refused_in_little_memory(fragplay: Fragplay, name: str) -> None:
    assert "limit" in fragplay.fails("check", EXCESSES[name](fragplay), max_memory=128 * MEBIBYTE)


def test_include_of_a_pipe_does_not_wait(fragplay: Fragplay) -> None:
    os.mkfifo(fragplay.folder / "pipe")
    assert "cannot find" in fragplay.fails("check", fragplay.write("a.glsl", '#include "pipe"'))
