"""Seeded random sources, a few hundred to each run of the program."""
import json
import random
import re

from dialect_samples import STEEL_SHADERS
from harness import Fragplay, image_code
from source_samples import RED, STEEL, api_input, api_pass, png, shader, show

SPLINTERS = [b"\n#", b'"', b"/*", b"{", b"}", b";", b"\\\n", b"\xff", b"\0", b"\x1b[2J", b"99999999999", b"-", b"::", b"../", b"```"]


def damaged(chance: random.Random, contents: bytes) -> bytes:
    start = chance.randrange(len(contents) + 1)
    end = chance.choice([start, start + 1, start + 8, len(contents)])
    return contents[:start] + chance.choice([b"", *SPLINTERS]) + contents[end:]


def test_damaged_shaders_are_read_or_refused_one_by_one(fragplay: Fragplay) -> None:
    chance = random.Random(1)
    for number, files in enumerate(list(STEEL_SHADERS.values()) * 25):
        victim = chance.choice([name for name in files if not name.endswith(".png")])
        for name, contents in files.items():
            data = contents.encode() if isinstance(contents, str) else contents
            fragplay.write(f"all/{number}/{name}", damaged(chance, data) if name == victim else data)
    said = fragplay.fails("convert", "all", "-o", "out")
    written = int(re.findall(r"wrote (\d+) of", said)[0])
    assert written > number / 2 and "\x1b" not in said
    assert f"wrote {written} of {written}" in fragplay.run("convert", "out", "-o", "again").stderr.decode()


def test_no_path_reaches_a_file_outside_the_folder(fragplay: Fragplay) -> None:
    secret, own = png([STEEL]), png([RED])
    for name, contents in {"a.png": secret, "private/a.png": secret, "theirs/.hidden/a.png": secret, "theirs/a.png": own,
                           "theirs/inner/a.png": own}.items():
        fragplay.write(name, contents)
    for name, target in {"door": "../private", "inner/up": "..", "inner/out": "../..", "link.png": "../a.png"}.items():
        (fragplay.folder / "theirs" / name).symlink_to(target)
    steps = ["..", "..", ".", "", "door", "inner", "INNER", "up", "out", "gone", ".hidden", "private", "theirs"]
    chance = random.Random(2)
    paths = [chance.choice(["", "", "@/", "file://", f"{fragplay.folder}/"])
             + chance.choice("/\\").join([*chance.choices(steps, k=chance.randrange(5)), chance.choice(["a.png", "A.PNG", "link.png"])])
             for _ in range(2000)]
    fragplay.write("theirs/all.json", json.dumps([shader(api_pass("image", show(), 37, [api_input("texture", 1, path)])) for path in paths]))
    fragplay.fails("convert", "theirs/all.json", "-o", "copies")
    assert {path.read_bytes() for path in (fragplay.folder / "copies").glob("*/*.[pP][nN][gG]")} == {own}


def test_code_that_is_valid_on_the_site_is_left_as_it_is(fragplay: Fragplay) -> None:
    """Each line looks like a sign of another tool's dialect."""
    lines = ["uniform float time;", "uniform vec2 u_resolution;", "vec2 r, FC;", "float t, o;", "uniform sampler2D backbuffer;",
             '// #iChannel0 "self"', '/*\n#include "a"\n```\n*/', "#ifdef BUFFER_0\n#endif", "vec4 iMouseButton;", "#pragma use strict",
             '#if 0\n#include "a"\nvarying vec2 surfacePosition;\nvoid main() { gl_FragColor = vec4(u_time); }\n#endif',
             "// #つぶやきGLSL", "float texture2D, iGlobalTime;"]
    chance = random.Random(3)
    codes = ["\n".join([*chance.sample(lines, chance.randrange(6)), image_code("vec4(1)")]) for _ in range(200)]
    for number, code in enumerate(codes):
        fragplay.write(f"all/{number}.glsl", code)
    fragplay.run("convert", "all", "-o", "out")
    assert [(fragplay.folder / f"out/{number}/image.glsl").read_text() for number in range(len(codes))] == codes
