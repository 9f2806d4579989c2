// What a browser makes of GLSL, checked in pixels on each engine.
#include "unit/playback/frames.hpp"

namespace fragplay {
namespace {

using testing::ElementsAre;

Pass file(const std::string& text) { return {.code = {{"test.glsl", 1, text + "\n"}}}; }

/// `zero` is 0, which no compiler can know.
Pass after(const std::string& globals, const std::string& body) {
    return file(globals + "\nvoid mainImage(out vec4 o, vec2 p) { int zero = min(iFrame, 0); " + body + "}");
}

TEST_P(Frames, AVariableIsZeroEachTimeItsDeclarationRuns) {
    const Pass pass = after("struct S { vec2 v; int n[2]; } global; float[2] pair, unused;",
                            "for (int i; i < 3 + zero; i++) { float, sum; S s[2]; sum++; s[1].n[1] += 2;"
                            "o.xy += vec2(sum, s[1].n[1]); } o.z = global.v.y + pair[1] + 1.0;");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(3, 6, 1, 0));
}

TEST_P(Frames, OutParametersAndMissingReturnsAreZero) {
    const Pass pass = after("void add(out vec2 v) { v.x += 1.0; } float some(int n) { if (n > 0) return 5.0; }",
                            "vec2 v = vec2(7); add(v); o = vec4(v, some(zero + 1), some(zero));");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(1, 0, 5, 0));
    EXPECT_THAT(first_pixel({after("void clear(out vec4, vec2) {}", "o++; clear(o, p);")}), ElementsAre(0, 0, 0, 0));
}

TEST_P(Frames, AVariableIndexIsClamped) {
    const Pass pass = after("const float list[] = float[](1.0, 2.0, 3.0);",
                            "vec3 v = vec3(4, 5, 6); v[zero + 9] = 8.0;"
                            "o = vec4(list[zero - 9], list[uint(zero - 1)], v.z, mat2(1, 2, 3, 4)[zero + 2].x);");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(1, 3, 8, 3));
}

TEST_P(Frames, AFetchOutOfRangeIsZero) {
    Pass ones = image("o = vec4(1);");
    ones.kind = PassKind::buffer;
    const Pass reader = image(
        "o = vec4(texelFetch(iChannel0, ivec2(3), 0).a, texelFetch(iChannel0, ivec2(4, 0), 0).a,"
        "texelFetchOffset(iChannel0, ivec2(p), 0, ivec2(0, -1)).a, texelFetch(iChannel1, ivec2(99), 0).a);",
        {{.kind = InputKind::buffer, .sampler = {Filter::linear}}});
    EXPECT_THAT(first_pixel({ones, reader}), ElementsAre(1, 0, 0, 1));
}

TEST_P(Frames, UndefinedMathsOnConstantsIsZero) {
    EXPECT_THAT(first_pixel({after("const float two = 2.0;",
                                   "o = vec4(pow(vec3(-two, 0, two), vec3(two, 0, 3)), pow(0.0, two));")}),
                ElementsAre(0, 0, 8, 0));
    EXPECT_THAT(
        first_pixel({image(
            "o = vec4(smoothstep(vec2(1, 0), vec2(0, 1), vec2(0.5)), clamp(ivec2(5), ivec2(3, 1), ivec2(2)));")}),
        ElementsAre(0, 0.5, 0, 2));
    EXPECT_THAT(first_pixel({after("", "o = vec4(smoothstep(1.0, float(zero), 0.5), clamp(5u, 1u, 2u), 0, 0);")}),
                ElementsAre(0.5, 2, 0, 0));
}

TEST_P(Frames, LogicShortCircuitsAndTheCommaRunsFromTheLeft) {
    const Pass pass = after("float n; bool bump() { n++; return true; }",
                            "o.x = float(zero == 0 || bump()); o.y = float(zero > 0 && bump());"
                            "o.z = zero == 0 ? n : float(bump()); o.w = (bump(), n);");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(1, 0, 0, 1));
}

TEST_P(Frames, AVariableOperandIsReadAfterTheOthersHaveRun) {
    const Pass pass = after("vec2 g; float bump() { return ++g.x; } float twice(inout float x) { return x *= 2.0; }",
                            "float a = 1.0; o.x = a * twice(a); o.y = g.x + bump(); o.zw = vec2(a, a++);");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(4, 2, 3, 2));
}

TEST_P(Frames, ALoopsStepMayDoAllItsWork) {
    const Pass pass = image("for (float i; ++i < 3.0; o.xyz += mix(p.xxx / p.yyy, vec3(i), 0.5)) {}");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(2.5, 2.5, 2.5, 0));
}

TEST_P(Frames, CasesFallThroughInTheOrderWritten) {
    const Pass pass = after(
        "float digits(int n) { float x; switch (n) { case 0: x += 1.0; case 1: case 7: x += 10.0; break;"
        "case 2: x += 100.0; default: x += 1000.0; if (n == 5) break; case 3: x += 10000.0; break; case 6: break; }"
        "return x; }",
        "int n = int(p.x); o = vec4(digits(n), digits(n + 4), 0, 0);");
    Renderer renderer = run({pass});
    const float expected[] = {11, 10, 11100, 10000, 11000, 1000, 0, 10};
    for (int n = 0; n < 8; ++n) EXPECT_EQ(pixel(renderer, n % 4)[n / 4], expected[n]) << n;
}

TEST_P(Frames, LineNumbersCountWhatTheSitePutsFirst) {
    Pass common = file("const int first = __LINE__;");
    common.kind = PassKind::common;
    EXPECT_THAT(first_pixel({after("", "o = vec4(first, __LINE__, 0, 0);"), common}), ElementsAre(54, 57, 0, 0));
}

TEST_P(Frames, NamesThatOtherGlslTakesAreFree) {
    const Pass pass = after(
        "struct distance { float length, buffer, xy; }; const float step = 2.0; float outColor = 1.0;"
        "float fma(float a, float b, float c) { return c; } float texture2D(float shared) { return -shared; }",
        "distance precise = distance(1.0, 2.0, 3.0); float iTime = 4.0;"
        "o = vec4(precise.length + precise.buffer + precise.xy, fma(0.0, 0.0, step), texture2D(outColor), iTime);");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(6, 2, -1, 4));
    EXPECT_THAT(first_pixel({after("float mix(int n) { return 7.0; }", "o = vec4(mix(1), mix(2.0, 4.0, 0.5), 0, 0);")}),
                ElementsAre(7, 3, 0, 0));
}

TEST_P(Frames, ConstantsMayUseEveryBuiltIn) {
    const Pass pass =
        after("const float size = 2.0, det = determinant(transpose(mat2(1, 2, 3, 4))), twice = 2.0 * det;",
              "float list[int(size)]; const uint bits = floatBitsToUint(twice);"
              "o = vec4(list.length(), det, uintBitsToFloat(bits), isinf(1e99f));");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(2, -2, -4, 1));
}

TEST_P(Frames, ConstantsAreWorkedOutInSinglePrecision) {
    const Pass pass =
        image("o = vec4(int(0.7 / 0.1), 16777216.0 + 1.0 - 16777216.0, fract(8388608.5), mod(16777217.0, 2.0));");
    EXPECT_THAT(first_pixel({pass}), ElementsAre(7, 0, 0, 0));
}

TEST_P(Frames, AFailedAssertionReplacesThePixel) {
    Renderer renderer =
        run({image("int x = int(p.x); o = vec4(0.5); st_assert(p.y > 1.0); st_assert(p.y > 1.0, x * x * x / 4);")});
    EXPECT_THAT(pixel(renderer, 0, 1), ElementsAre(0.5, 0.5, 0.5, 0.5));
    EXPECT_THAT(pixel(renderer, 0), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(pixel(renderer, 2), ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(pixel(renderer, 3), ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(first_pixel({image("st_assert(false, 1);")}), ElementsAre(0, 1, 0, 1));
}

TEST_P(Frames, TheChannelStructsMirrorTheChannels) {
    const Pass pass = image("o = vec4(iCh1.size.y, iCh1.loaded, iCh2.loaded, textureSize(iCh1.sampler, 0).x);",
                            {{.kind = InputKind::keyboard}, {.channel = 1, .kind = InputKind::buffer}});
    EXPECT_THAT(first_pixel({pass}), ElementsAre(4, 1, 0, 256));
}

TEST_P(Frames, CommonComesFirstAndSeesThePass) {
    Pass common =
        file("#define ENTRY void mainImage(out vec4 o, vec2 p)\nfloat width() { return iResolution.x; } // \\\n}");
    common.kind = PassKind::common;
    EXPECT_THAT(first_pixel({file("ENTRY { o = vec4(width(), HW_PERFORMANCE, GL_ES, __VERSION__); }"), common}),
                ElementsAre(4, 1, 1, 300));
}

TEST_P(Frames, CodeFromTutorialsDraws) {
    const char* forms[] = {
        "void mainImage(out vec4 o, vec2 p) { o = vec4(p, iResolution.x + iGlobalTime, texture2D(iChannel0, p).a); }",
        "precision mediump float; uniform vec2 iResolution; uniform float other; uniform sampler2D noise;"
        "void main() { gl_FragColor = vec4(gl_FragCoord.xy, (iResolution + other).x, texture2D(noise, vec2(0)).a); }",
        "#version 330 core\nlayout(location = 0) out vec4 color; in vec2 uv; uniform float four = 4;"
        "void main(void) { color = vec4(uv * 4, four, 1); }",
        "#version 300 es\nout highp vec4 color; float round_(float x) { return x; };"
        "void mainImage(out vec4 o, vec2 p) { o = vec4(p, 4, 1); } void main() { mainImage(color, gl_FragCoord.xy); }",
        "float round(float x) { return 4.0; } void main() { gl_FragData[0] = vec4(gl_FragCoord.xy, round(0.0), 1); }",
    };
    for (const char* form : forms) EXPECT_THAT(first_pixel({file(form)}), ElementsAre(0.5, 0.5, 4, 1)) << form;
}

TEST_P(Frames, ASettingReachesWhatDependsOnIt) {
    const Pass pass = after(
        "const int count = 2; // @range(1, 9)\nconst vec2 size = vec2(1); // @tunable\n"
        "const float twice = 2.0 * size.y; // @tunable\nconst bool on = false; // @tunable",
        "float list[count]; o = vec4(list.length(), size.x, twice, on);");
    for (const bool live : {false, true}) {
        Renderer renderer(build({pass}, {{{"count", "5"}, {"size", "-3,4"}, {"on", "true"}}, live}),
                          {{1, 1}, TexelFormat::rgba32f});
        draw_frames(renderer, 1);
        EXPECT_THAT(pixel(renderer), ElementsAre(5, -3, 8, 1));
    }
}

}  // namespace
}  // namespace fragplay
