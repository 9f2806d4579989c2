"""A small shader in each form that other tools have. The first file of each is the one to open."""
import json
from collections.abc import Mapping

from harness import image_code
from source_samples import RED, STEEL, STEEL_CODE, api_input, api_pass, png, shader, show

Files = Mapping[str, str | bytes]

HALF = "vec4(0.1, 0.2, 0.3, 0)"
CENTRE = "vec2(0.5)"
SANDBOX = "#extension GL_OES_standard_derivatives : enable\n#ifdef GL_ES\nprecision mediump float;\n#endif\n"
GEEK = "precision highp float;uniform vec2 r;uniform vec2 m;uniform float t;uniform float f;uniform float s;uniform sampler2D b;\n"


def adding_half(channel: str) -> str:
    return image_code(f"texture({channel}, {CENTRE}) + {HALF}")


def main(color: str) -> str:
    return f"void main(void) {{ gl_FragColor = {color}; }}\n"


# On a 16x8 canvas, the second frame of each is steel, at the time 0.2.
STEEL_SHADERS: dict[str, Files] = {
    "pasted-list-of-inputs": {"a.glsl": "uniform float     iTime;\nuniform samplerXX iChannel0..3;  // XX = 2D/Cube\n" + image_code("vec4(iTime, 0.4, 0.6, 1)")},
    "desktop-tutorial": {"a.fs": "#version 430\nlayout(location = 1) uniform float time;\nlayout(location = 0) out vec4 color;\n"
                                 "void main() { color = vec4(time, time * 2, 0.6, 1); }"},
    "frag-data": {"a.frag": "uniform float time;\nvoid main() { gl_FragData[0] = vec4(time, 0.4, 0.6, 1); }"},
    "vscode-self": {"a.glsl": '#iChannel9 "self"\n' + adding_half("iChannel9")},
    "vscode-passes": {"a.glsl": '#iChannel0 "file://lib/b.glsl"\n' + show(),
                      "lib/b.glsl": "#iChannel1 'c.glsl'\n" + show("iChannel1"),
                      "lib/c.glsl": '#iChannel0 "c.glsl"\n' + adding_half("iChannel0")},
    "vscode-cycle": {"a.glsl": '#iChannel0 "b.glsl"\n' + show(), "b.glsl": '#iChannel0 "a.glsl"\n' + adding_half("iChannel0")},
    "vscode-unquoted": {"a.glsl": "#iChannel0 buf://b.glsl\r\n" + show(), "b.glsl": "#iChannel0 buf://self\n" + adding_half("iChannel0")},
    "vscode-sampler": {"a.glsl": '#iChannel0::WrapMode "Mirror"\n#iChannel0 "t.png"\n#iChannel0::MagFilter "Nearest"\n'
                                 + image_code("texture(iChannel0, vec2(-0.4, 0.9))"),
                       "t.png": png([STEEL, RED], [RED, RED])},
    "vscode-cube": {"a.glsl": '#iChannel0 "sky_{}.png"\n#iChannel0::Type "CubeMap"\n' + image_code("texture(iChannel0, vec3(0, -1, 0))"),
                    **{f"sky_{face}.png": png([STEEL if face == "ny" else RED] * 4, *[[STEEL if face == "ny" else RED] * 4] * 3)
                       for face in ("px", "nx", "py", "ny", "pz", "nz")}},
    "vscode-uniforms": {"a.glsl": '#iChannel0 "b.glsl"\n#iUniform color3 tint = color3(0.6)\n#iUniform ivec2 n in { ivec2(4, -1), 9 } step 1\n' + show(),
                        "b.glsl": "#iUniform float red = .2 in [-1, 1]\n" + image_code("vec4(red, float(n.x) / 10.0, tint.b, 1)")},
    "vscode-formatted": {"a.glsl": "#iUniform float red=.2in{0.,1.}step .1// note\n#iUniform int n=4in{1,9};\n" + image_code("vec4(red, float(n) / 10.0, 0.6, 1)")},
    "vscode-hidden-from-the-site": {"a.glsl": '#if 0\n#iChannel0 "t.png"\n#iChannel1 "gone.glsl"\n#endif\n' + show(), "t.png": png([STEEL])},
    "vscode-keys": {"a.glsl": "#iKeyboard\n" + image_code("isKeyDown(Key_A) || isKeyReleased(Key_F2) ? vec4(0) : vec4(Key_3, Key_Numpad6, Key_Shift + 137, 0) / 255.0")},
    "vscode-main": {"a.glsl": "#version 300 es\n" + main("vec4(iGlobalTime, iResolution.x / 40.0, 0.6, 1) + iMouseButton")},
    "vscode-strict": {"a.glsl": "#StrictCompatibility\n#iVertex \"default\"\nuniform float time;\n#ifdef SHADER_TOY\n"
                                + image_code("iViewMatrix * vec4(time, 0.4, 0.6 * float(iGlobalFrame), 1)") + "#endif\n"},
    "book-of-shaders": {"a.frag": SANDBOX + "uniform vec2 u_resolution, u_mouse;\nuniform highp float u_time;\nuniform int u_frame;\nuniform float u_extra;\n"
                                  + main("vec4(u_time + u_extra, u_resolution.x / 40.0 + u_mouse.x, 0.6 * float(u_frame), 1)")},
    "viewer-includes-once": {"a.frag": 'uniform float u_time;\n#include "lygia/a.glsl"\n#pragma include "lygia/b.glsl"\n' + main("steel()"),
                             "lygia/a.glsl": '#include "b.glsl"\n', "lygia/b.glsl": "vec4 steel() { return vec4(0.2, 0.4, 0.6, 1); }"},
    "viewer-buffers": {"a.frag": "uniform vec2 u_resolution;\nuniform sampler2D u_buffer0; // 1x2\nuniform sampler2D u_doubleBuffer0;\nvoid main() {\n"
                                 "#if defined(DOUBLE_BUFFER_0)\ngl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) + texture2D(u_buffer0, vec2(0.5));\n"
                                 "#elif defined( BUFFER_0 )\ngl_FragColor = vec4(u_resolution / 10.0, 0.3, 0);\n"
                                 "#else\ngl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5));\n#endif\n}"},
    "canvas-buffer-reads-itself": {"a.frag": "uniform sampler2D u_buffer0;\nuniform float u_delta;\nvoid main() {\nvec4 last = texture2D(u_buffer0, vec2(0.5));\n"
                                             "#ifdef BUFFER_0\ngl_FragColor = texture2D(u_buffer0, vec2(0.5)) + vec4(0.5, 1, 1.5, 0) * u_delta;\n"
                                             "#elif defined(PLATFORM_WEBGL)\ngl_FragColor = last;\n#endif\n}"},
    "viewer-on-the-desktop": {"a.frag": "#version 120\nuniform mat4 u_viewMatrix;\nuniform samplerCube u_cubeMap;\nuniform vec3 u_SH[9];\nuniform float u_time;\n"
                                        "varying vec4 v_color;\n#ifdef GLSLVIEWER\n" + main("vec4(u_time, 0.4, 0.6, 1)") + "#endif\n"},
    "canvas-picture": {"a.frag": "uniform sampler2D u_tex0; // t.png\nuniform vec2 u_tex0Resolution;\n" + main("texture2D(u_tex0, vec2(0.5)) * u_tex0Resolution.x"),
                       "t.png": png([(17, 34, 51)] * 3)},
    "sandbox": {"a.glsl": SANDBOX + "uniform float time;\nuniform vec2 mouse;\nuniform vec2 surfaceSize;\n" + main("vec4(time, mouse.x * 0.8, surfaceSize.x * 0.3, 1)")},
    "sandbox-has-8-bits": {"a.glsl": SANDBOX + "uniform sampler2D backbuffer;\n" + main("texture2D(backbuffer, vec2(0.5)) * vec4(-2.8, 0, 0, 0) + vec4(3, 0.4, 0.6, 1)")},
    "sandbox-keeps-alpha": {"a.glsl": SANDBOX + "uniform sampler2D backbuffer;\n" + main("vec4(texture2D(backbuffer, vec2(0.5)).a, 0.4, 0.6, 0.2)")},
    "sandbox-owns-later-names": {"a.glsl": SANDBOX + "uniform float time;\nuniform sampler2D texture;\nfloat round(float x) { return x * 2.0; }\n"
                                           "mat2 inverse(mat2 m) { return m; }\nstruct Hit { float sample, smooth; };\n"
                                           + main("vec4(time, round(0.2), Hit(0.0, 0.3).smooth * inverse(mat2(2))[0].x, 1) + texture2D(texture, vec2(0))")},
    "sandbox-port": {"a.glsl": "#define iTime time\nuniform float time;\nuniform vec2 resolution;\nvec3 iResolution = vec3(0);\n"
                               + image_code("vec4(iTime, iResolution.x / 40.0, 0.6, 1)")
                               + "void main() { iResolution = vec3(resolution, 0); mainImage(gl_FragColor, gl_FragCoord.xy); }"},
    "twigl-classic-300": {"a.glsl": "uniform float time, frame;uniform vec2 mouse;out vec4 outColor;void main(){outColor=vec4(time,frame*.2,mouse.x+.6,1);}"},
    "twigl-geek": {"a.glsl": GEEK + "void main(){vec4 c=texture2D(b,vec2(.5));gl_FragColor=vec4(t,r.x/40.+m.x+s,c.b+.3,1);}"},
    "twigl-geeker-300": {"a.glsl": "float g(float t){return t*2.;}void main(){o=vec4(t,g(t),f*.3,1);}"},
    "twigl-geekest": {"a.glsl": "for(float i,s=2.;i++<s;)gl_FragColor+=vec4(t/2.,r.y/40.,.3*FC.w,1);"},
    "twigl-geekest-300": {"a.glsl": "o+=texture(b,FC.xy/r);o.rgb+=hsv(7./12.,2./3.,PI2/PI*.15);// half"},
    "twigl-classic-two-targets": {"a.glsl": "precision highp float;uniform float time;uniform sampler2D backbuffer0;uniform sampler2D backbuffer1;\n"
                                            "layout (location = 0) out vec4 outColor0;\nlayout (location = 1) out vec4 outColor1;\n"
                                            "void main(){outColor0=texture(backbuffer1,vec2(.5))+vec4(time,0,0,0);outColor1=vec4(0,.4,.6,1);}"},
    "twigl-from-a-post": {"a.glsl": "#つぶやきGLSL o=vec4(t,.4,.6,1); #つぶやきGLSL"},
    "twigl-two-targets": {"a.glsl": "o1=texture(b1,FC.xy/r)+vec4(.2,.4,0,0);o0=texture(b1,FC.xy/r);o0.b=texture(b0,FC.xy/r).b+.3;"},
    "shady": {"a.glsl": '#pragma use "lib/map.glsl"\n#pragma use "lib/map.glsl"\n' + image_code("texture(sum, vec2(0.5)) * sumSize.x / 3.0 * one()"),
              "lib/map.glsl": "#pragma map sum=buffer:sum.glsl;3x5\nfloat one() { return 1.0; }",
              "lib/sum.glsl": "#pragma map last=builtin:Back Buffer\n#pragma map iChannel0=image:my step.png\n#pragma map noise=builtin:RGBA Noise Small\n"
                              + image_code("texture(last, vec2(0.5)) + texture(iChannel0, vec2(0.5)) * 1.5 * float(textureSize(noise, 0).x) / 64.0"),
              "lib/my step.png": png([(17, 34, 51)])},
    "shady-with-no-map": {"a.glsl": '#pragma use "lib.glsl"\n' + image_code("vec4(iTime * 1, 2 * FIFTH, 0.6, 1)"), "lib.glsl": "const float FIFTH = 0.2;"},
    "shader-studio": {"x.glsl": show("iChannel1"), "blur.glsl": image_code("texture(iChannel0, vec2(0.5)) * iResolution.x / EIGHT"),
                      "lib.glsl": "#define EIGHT 8.0", "t.png": png([STEEL]),
                      "x.sha.json": json.dumps({"version": "1.0", "passes": {
                          "Image": {"inputs": {"iChannel1": {"type": "buffer", "source": "Blur"}}}, "common": {"path": "lib.glsl"},
                          "Blur": {"path": "blur.glsl", "resolution": {"scale": 0.5}, "inputs": {"iChannel0": {"type": "texture", "path": "@/t.png"}}}}})},
    "numbered-buffers": {"main_image.glsl": show("iChannel1"), "Buf0.glsl": show("iTexture2"), "Buf1.glsl": image_code("FIRST"),
                         "Common.glsl": "#define FIRST texture(iChannel0, vec2(0.5))", "2.png": png([STEEL])},
    "shadertron": {"t.json": json.dumps({"Shader": shader(
                       api_pass("image", "", 37, [api_input("buffer", 257, "")]) | {"filename": "T-Image.frag"},
                       api_pass("buffer", "", 257) | {"filename": "T-BufferA.frag"})}),
                   "T-Image.frag": show(), "T-BufferA.frag": STEEL_CODE},
    "tabs-with-a-title": {"sea_image.frag": image_code("steel"), "sea_common.frag": "const vec4 steel = vec4(0.2, 0.4, 0.6, 1);"},
    "not-numbered-buffers": {"main_image.glsl": '#iChannel0 "self"\n' + adding_half("iChannel0")},
    "tabs-with-nothing-to-wire": {"Image.glsl": image_code("steel"), "common.frag": "const vec4 steel = vec4(0.2, 0.4, 0.6, 1);"},
}
