"""ISF, Bonzomatic, KodeLife and Ghostty: the orientation, time and inputs of each, and its conversion for Shadertoy."""
import json
import re
import wave

import numpy as np
import pytest
from harness import Fragplay, image_code
from source_samples import BLACK, BLUE, GREEN, RED, STEEL, WHITE, assert_flat, png, show

INPUT_IMAGE = {"NAME": "inputImage", "TYPE": "image"}
CORNERS = [[RED, GREEN], [BLUE, WHITE]]
BONZOMATIC = """#version 410 core
uniform float fGlobalTime, fFrameTime, fMidiKnob;
uniform vec2 v2Resolution;
uniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;
uniform sampler2D texPreviousFrame, texChecker, texNoise;
layout(r32ui) uniform coherent uimage2D[3] computeTex;
layout(location = 0) out vec4 out_color;
void main(void) {{ out_color = {}; }}
"""
KODELIFE = """#version 150
uniform float time;
uniform vec2 resolution, mouse;
uniform vec3 spectrum;
uniform sampler2D texture0, texture1, texture2, texture3, prevFrame;
in VertexData {{ vec4 v_position; vec3 v_normal; vec2 v_texcoord; }} inData;
out vec4 fragColor;
void main(void) {{ fragColor = {}; }}
"""


def format_isf(color: str, declarations: str = "", **header: object) -> str:
    return f"/*{json.dumps(header, indent=1)}*/\n{declarations}\nvoid main() {{ gl_FragColor = {color}; }}\n"


def write_tone(fragplay: Fragplay, bin_index: int, amplitude: float) -> str:
    samples = amplitude * np.sin(2 * np.pi * bin_index / 2048 * np.arange(88200))
    with wave.open(str(fragplay.folder / "tone.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((32767 * samples).astype("<i2").tobytes())
    return "tone.wav"


# Each renders x in red, y in green, and a quarter of the time in blue.
GRADIENTS = {
    "isf": format_isf("vec4(isf_FragNormCoord.x, gl_FragCoord.y / RENDERSIZE.y, TIME / 4, 1)", ISFVSN="2"),
    "isf-1": format_isf("vec4(vv_FragNormCoord, iTime / 4.0, 1)", "#define iTime TIME"),
    "bonzomatic": BONZOMATIC.format("vec4(gl_FragCoord.xy / v2Resolution, fGlobalTime / 4, 1)"),
    "kodelife": KODELIFE.format("vec4(inData.v_texcoord.x, inData.v_position.y / 2 + 0.5, time / 4, 1)"),
    "ghostty": "const float scale[1] = {4};\n" + image_code("vec4(coord / iResolution.xy, iTime / scale[0], 1)"),
}

# Each renders STEEL on its third frame.
FEEDBACK = {
    "isf": format_isf("IMG_THIS_PIXEL(sum) + vec4(1, 2, 3, 0) / 15.0", PASSES=[{"TARGET": "sum", "PERSISTENT": True}]),
    "isf-1": format_isf("IMG_THIS_NORM_PIXEL(sum) + vec4(1, 2, 3, 0) / 15.0 * float(1 - PASSINDEX)",
                        PERSISTENT_BUFFERS=["sum"], PASSES=[{"TARGET": "sum"}, {}]),
    "bonzomatic": BONZOMATIC.format("texture(texPreviousFrame, gl_FragCoord.xy / v2Resolution, 0) "
                                    "+ vec4(1, 2, 3, 0) / 15 + 0 * texture(texFFT, 0)"),
    "kodelife": KODELIFE.format("texture(prevFrame, inData.v_texcoord) + vec4(1, 2, 3, 0) / 15"),
}


@pytest.mark.parametrize("name", GRADIENTS)
def test_orientation_and_time(fragplay: Fragplay, name: str) -> None:
    image = fragplay.picture(fragplay.write("a.glsl", GRADIENTS[name]), "--start", 1, size="2x2")
    assert np.abs(image - [[(64, 191, 64), (191, 191, 64)], [(64, 64, 64), (191, 64, 64)]]).max() <= 1


@pytest.mark.parametrize("name", FEEDBACK)
def test_previous_frame(fragplay: Fragplay, name: str) -> None:
    assert_flat(fragplay.picture(fragplay.write("a.glsl", FEEDBACK[name]), "--frames", 3), STEEL)


@pytest.mark.parametrize("code", [*GRADIENTS.values(), *FEEDBACK.values(),
                                  image_code("vec4(iCurrentCursor.xy / iResolution.xy, iCurrentCursorColor.b, 1)"),
                                  format_isf("vec4(grow(isf_FragNormCoord) * .1, 0, 1)",
                                             "vec2 grow(vec2 v) { for (; v.y++ < 4.; v.x *= 1.1) {} return v; }")],
                         ids=[*GRADIENTS, *(f"{name}-feedback" for name in FEEDBACK), "cursor", "loop-increment"])
def test_json_is_shadertoy_code_with_the_same_image(fragplay: Fragplay, code: str) -> None:
    assert b"only fragplay" not in fragplay.run("convert", fragplay.write("a.glsl", code), "-o", "a.json").stderr
    for render_pass in json.loads((fragplay.folder / "a.json").read_text())["Shader"]["renderpass"]:
        assert "void mainImage(" in render_pass["code"]
        assert not re.search(r"#version|\buniform\b|webgl_|\bmain\(", render_pass["code"])
        assert all(item["channel"] < 4 and item["ctype"] != "self" and item["src"].startswith("/")
                   for item in render_pass["inputs"])
    assert np.abs(fragplay.picture("a.json", "--frames", 3) - fragplay.picture("a.glsl", "--frames", 3)).max() <= 1


@pytest.mark.parametrize(("header", "obstacle"), [
    ({"PASSES": [{"TARGET": "small", "WIDTH": "$WIDTH / 2"}, {}]}, "'small' has its own size"),
    ({"PASSES": [{"TARGET": f"t{index}"} for index in range(6)]}, "needs 5 buffers"),
])
def test_json_names_what_shadertoy_lacks(fragplay: Fragplay, header: dict[str, object], obstacle: str) -> None:
    fragplay.write("a.fs", format_isf("vec4(TIME + 0.2, 0.4, 0.6, 1)", **header))
    assert obstacle in fragplay.run("convert", "a.fs", "-o", "a.json").stderr.decode()
    assert_flat(fragplay.picture("a.json"), STEEL)


def test_isf_inputs_are_tunables(fragplay: Fragplay) -> None:
    inputs = [{"NAME": "level", "TYPE": "float", "MIN": 0, "MAX": 0.4, "LABEL": 'A "level"\\'},
              {"NAME": "mode", "TYPE": "long", "VALUES": [2, 5], "LABELS": ["Two", "Five"]},
              {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0, 0.6, 1]},
              {"NAME": "offset", "TYPE": "point2D", "DEFAULT": [0, 0]},
              {"NAME": "enabled", "TYPE": "bool", "DEFAULT": 1}, {"NAME": "flash", "TYPE": "event"}]
    color = "flash ? vec4(1) : enabled ? tint + vec4(vec2(level, float(mode) / 5.0) + offset, 0, 0) : vec4(0)"
    fragplay.write("a.fs", format_isf(color, INPUTS=inputs).replace("\n ]", ",\n ]"))
    fragplay.run("convert", "a.fs", "-o", "a.json")
    code = json.loads((fragplay.folder / "a.json").read_text())["Shader"]["renderpass"][0]["code"]
    assert all(text in code for text in ['@label("A \\"level\\"\\\\")', '@menu(2 = "Two", 5 = "Five")', "@event"])
    for source in ("a.fs", "a.json"):
        assert_flat(fragplay.picture(source), STEEL)
        assert_flat(fragplay.picture(source, "--set", "mode=5", "--set", "offset=-0.2,0", "--set", "tint=0"), GREEN)
    assert_flat(fragplay.picture("a.fs", "--set", "flash=true"), WHITE)
    assert_flat(fragplay.picture("a.fs", "--set", "enabled=false"), BLACK)


def test_isf_images_are_upright_in_every_pass(fragplay: Fragplay) -> None:
    fragplay.write("corners.png", png(*CORNERS))
    fragplay.write("a.fs", format_isf("PASSINDEX == 0 ? IMG_PIXEL(inputImage, gl_FragCoord.xy) : IMG_THIS_PIXEL(copy)",
                                      INPUTS=[{"NAME": "mask", "TYPE": "image"}, INPUT_IMAGE],
                                      PASSES=[{"TARGET": "copy"}, {"TARGET": "result", "PERSISTENT": True}]))
    fragplay.write("b.fs", format_isf("IMG_NORM_PIXEL(photo, isf_FragNormCoord) * IMG_SIZE(photo).x / 2.0",
                                      IMPORTED={"photo": {"PATH": "corners.png"}}))
    assert (fragplay.picture("a.fs", "--channel0", "corners.png", size="2x2") == CORNERS).all()
    assert (fragplay.picture("b.fs", size="2x2") == CORNERS).all()
    assert fragplay.picture("a.fs").std() > 20, "the whole test card must show at any canvas size"


def test_isf_transition(fragplay: Fragplay) -> None:
    inputs = [{"NAME": "endImage", "TYPE": "image"}, {"NAME": "startImage", "TYPE": "image"},
              {"NAME": "progress", "TYPE": "float", "DEFAULT": 0}]
    color = "mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress)"
    fragplay.write("a.fs", format_isf(color, INPUTS=inputs))
    fragplay.write("red.png", png([RED]))
    fragplay.write("blue.png", png([BLUE]))
    arguments = ["--channel0", "red.png", "--sampler", "endImage=blue.png", "--set", "progress=0.2"]
    assert_flat(fragplay.picture("a.fs", *arguments), (204, 0, 51))


def test_isf_target_sizes_and_formats(fragplay: Fragplay) -> None:
    passes = [{"TARGET": "bytes", "WIDTH": "max(floor($WIDTH / 5.0), 1)", "HEIGHT": "$rows * 2"},
              {"TARGET": "floats", "FLOAT": True}, {}]
    color = ("PASSINDEX < 2 ? vec4(2.5) : vec4(IMG_SIZE(bytes) / vec2(15, 10), "
             "(IMG_THIS_PIXEL(floats).r - IMG_THIS_PIXEL(bytes).r) / 2.5, 1)")
    fragplay.write("a.fs", format_isf(color, INPUTS=[{"NAME": "rows", "TYPE": "long", "DEFAULT": 2}], PASSES=passes))
    assert_flat(fragplay.picture("a.fs"), STEEL)
    fragplay.run("convert", "a.fs", "-o", "project")
    assert_flat(fragplay.picture("project", "--set", "rows=5"), (51, 255, 153))


def test_isf_target_sized_by_an_input_is_within_the_limits(fragplay: Fragplay) -> None:
    fragplay.write("a.fs", format_isf("vec4(0)", INPUTS=[{"NAME": "side", "TYPE": "long", "DEFAULT": 16000}],
                                      PASSES=[{"TARGET": "huge", "WIDTH": "$side", "HEIGHT": "$side"}, {}]))
    assert "over the limit" in fragplay.fails("render", "a.fs", "-o", "a.png", max_memory=1 << 31)


def test_isf_clock(fragplay: Fragplay) -> None:
    fragplay.write("a.fs", format_isf("vec4(DATE.y / 10.0, TIMEDELTA * 4.0, float(FRAMEINDEX) * 0.3, 1)"))
    assert_flat(fragplay.picture("a.fs", "--date", "2020-02-04T00:00:00", "--fps", 10, "--frames", 3), STEEL)


def test_isf_vertex_shader_computes_neighbours(fragplay: Fragplay) -> None:
    declaration = ("const float k = 1.0;\n#if __VERSION__ <= 120\nvarying vec2 taps[2];\n"
                   "#else\n{} vec2 taps[2];\n#endif\n")
    fragplay.write("a.vs", declaration.format("out") + "void main() { isf_vertShaderInit();\n"
                   "taps[0] = isf_FragNormCoord; taps[1] = taps[0] + vec2(k / RENDERSIZE.x, 0); }")
    fragplay.write("a.fs", format_isf("IMG_NORM_PIXEL(inputImage, taps[1])", declaration.format("in"),
                                      INPUTS=[INPUT_IMAGE]))
    fragplay.write("corners.png", png(*CORNERS))
    image = fragplay.picture("a.fs", "--channel0", "corners.png", size="2x2")
    assert np.abs(image - [[GREEN] * 2, [WHITE] * 2]).max() <= 1


def test_isf_vertex_shader_moves_the_quad(fragplay: Fragplay) -> None:
    fragplay.write("a.vs", "void main() { vv_vertShaderInit(); gl_Position.x = (gl_Position.x + 1.0) / 2.0; }")
    fragplay.write("a.fs", format_isf("vec4(isf_FragNormCoord.x, 1, 0, 1)"))
    assert np.abs(fragplay.picture("a.fs", size="4x1")[0] - [BLACK, BLACK, (64, 255, 0), (191, 255, 0)]).max() <= 1


def test_isf_audio(fragplay: Fragplay) -> None:
    inputs = [{"NAME": "bands", "TYPE": "audioFFT", "MAX": 4}, {"NAME": "samples", "TYPE": "audio"}]
    color = "vec4(8.0 * IMG_THIS_PIXEL(bands).r, IMG_THIS_PIXEL(samples).r, 0, 1)"
    fragplay.write("a.fs", format_isf(color, INPUTS=inputs))
    row = fragplay.picture("a.fs", "--music", write_tone(fragplay, 193, 0.2), "--start", 0.5, size="4x1")[0]
    assert row[1, 0] > 30 and row[[0, 2, 3], 0].max() < 10 and np.abs(row[:, 1] - 128).max() <= 27


def test_bonzomatic_spectrum(fragplay: Fragplay) -> None:
    color = ("vec4(texture(texFFT, 100.5 / 1024).r, texelFetch(texFFTSmoothed, 100, 0).r + texture(texFFT, 0.3).r, "
             "texture(texFFTIntegrated, 100.5 / 1024).r / 20, 1)")
    fragplay.write("a.glsl", BONZOMATIC.format(color))
    pixel = fragplay.picture("a.glsl", "--music", write_tone(fragplay, 100, 0.1), "--start", 1, size="1x1")[0, 0]
    assert np.abs(pixel[:2] - 51).max() <= 3 and 120 < pixel[2] <= 156


def test_bonzomatic_knobs_and_textures(fragplay: Fragplay) -> None:
    fragplay.write("a.glsl", BONZOMATIC.format("texture(texChecker, gl_FragCoord.xy / v2Resolution) * fMidiKnob"))
    assert set(np.unique(fragplay.picture("a.glsl", "--set", "fMidiKnob=1", size="8x8"))) == {0, 255}
    fragplay.write("corners.png", png(*CORNERS))
    image = fragplay.picture("a.glsl", "--set", "fMidiKnob=1", "--sampler", "texChecker=corners.png", size="2x2")
    assert (image == CORNERS[::-1]).all()


def test_kodelife_inputs(fragplay: Fragplay) -> None:
    color = "vec4(mouse.x, texture(texture1, vec2(0.5)).g, float(spectrum.y > spectrum.x), 1)"
    fragplay.write("a.glsl", KODELIFE.format(color))
    fragplay.write("steel.png", png([STEEL]))
    arguments = ["--mouse", "4,0,4,0", "--channel1", "steel.png", "--music", write_tone(fragplay, 40, 0.1),
                 "--start", 0.5]
    assert_flat(fragplay.picture("a.glsl", *arguments), (64, 102, 255))


def test_ghostty_cursor_follows_its_script_until_the_mouse_moves(fragplay: Fragplay) -> None:
    color = "vec4(coord.x < 1 ? iCurrentCursor.xy : iPreviousCursor.xy, 100 * iTimeCursorChange, 255) / 255"
    fragplay.write("a.glsl", image_code(color))
    first, second = (fragplay.picture("a.glsl", "--start", start, size="80x24")[0] for start in (0.6, 1.1))
    assert (first[0, 2], second[0, 2]) == (50, 100)
    assert (second[1, :2] == first[0, :2]).all() and (second[0, :2] != first[0, :2]).any()
    assert tuple(fragplay.picture("a.glsl", "--mouse", "20.5,9.5,1,1", size="80x24")[0, 0]) == (20, 10, 0)


@pytest.mark.parametrize(("path", "code", "has_terminal"), [
    ("ghostty/shaders/a.glsl", show(), True),
    ("a.glsl", image_code("texture(iChannel0, coord / iResolution.xy) * 1"), True),
    ("a.glsl", image_code("texture(iChannel0, coord / iResolution.xy) * iPalette[15].r"), True),
    ("a.glsl", "float scale(float iFocus) { return iFocus; }\n" + show(), False),
])
def test_terminal_is_bound_only_for_ghostty(fragplay: Fragplay, path: str, code: str, has_terminal: bool) -> None:
    assert (fragplay.picture(fragplay.write(path, code), size="160x90").max() > 100) == has_terminal


@pytest.mark.parametrize(("code", "cause"), [
    (BONZOMATIC.format("vec4(imageLoad(computeTex[0], ivec2(0)))"), "Bonzomatic shader uses image load and store"),
    (KODELIFE.format("inData.v_color").replace("v_position", "v_color"), "KodeLife: VertexData has vec4 v_color"),
    (format_isf("vec4(0)", INPUTS=[{"NAME": "a", "TYPE": "text"}]), "(ISF header): INPUTS[0].TYPE"),
    (format_isf("vec4(TIME)", PASSES=[{"TARGET": "a", "WIDTH": "2 +"}]), "PASSES[0].WIDTH: expected a number"),
    (format_isf("vec4(TIME)", PASSES=[{"TARGET": "a", "WIDTH": "$b"}]), "uses $b, which is not an input"),
    (format_isf("vec4(left, TIME, 1)", "varying vec2 left;"), "expected it in a.vs"),
    (format_isf("vec4(TIME + typo)"), "a.fs:3:"),
    (image_code("vec4(1.0 - 1)"), "a.fs:1:"),
], ids=range(8))
def test_error_names_the_format_and_the_cause(fragplay: Fragplay, code: str, cause: str) -> None:
    assert cause in fragplay.fails("check", fragplay.write("a.fs", code))
