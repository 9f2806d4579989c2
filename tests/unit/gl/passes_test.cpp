// Passes that need the GL engine to rewrite them, on both pipelines.
#include <fmt/core.h>

#include "fragplay/error_code.hpp"
#include "gl/constant_tables.hpp"
#include "gl/context.hpp"
#include "playback/engine.hpp"
#include "unit/playback/frames.hpp"

namespace fragplay {
namespace {

std::string repeat_numbered(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format(fmt::runtime(pattern), index);
    return text;
}

class GlPasses : public testing::TestWithParam<Pipeline> {
protected:
    std::shared_ptr<const PreparedShader> prepare_code(const std::string& functions, const std::string& body) {
        Pass pass = image(body);
        pass.code.insert(pass.code.begin(), {"functions.glsl", 1, functions + '\n'});
        return prepare(engine_, compile({.passes = {pass}}));
    }

    Renderer draw_code(const std::string& functions, const std::string& body, Size size = {4, 4}) {
        Renderer renderer(prepare_code(functions, body), {size, TexelFormat::rgba32f});
        renderer.draw({});
        return renderer;
    }

    static ErrorCode get_error_code(const std::function<void()>& action) try {
        action();
        return ErrorCode::none;
    } catch (const Error& error) {
        return error.code();
    }

    bool is_llvmpipe() const { return describe(*engine_).device.starts_with("llvmpipe"); }

    std::shared_ptr<Engine> engine_ = open_engine({.kind = EngineKind::gl, .pipeline = GetParam()});
};

TEST_P(GlPasses, CoverAnOddSizeExactly) {
    Renderer renderer = draw_code("", "o = vec4(p, gl_FragCoord.zw);", {1027, 19});
    EXPECT_EQ(renderer.describe_engine().pipeline, GetParam());
    EXPECT_EQ(pixel(renderer, 0, 0), (Vec4{0.5, 0.5, 0.5, 1}));
    EXPECT_EQ(pixel(renderer, 1026, 18), (Vec4{1026.5, 18.5, 0.5, 1}));
}

TEST_P(GlPasses, DiscardEndsEveryCallerAndKeepsThePixel) {
    Renderer renderer = draw_code(
        "bool step_or_discard(inout int n, vec2 p) { if (iFrame == 1 && p.x < 2.) discard; return ++n < 3; }"
        "int count(vec2 p) { int n = 0; while (n < 1) { if (p.y > 0. && step_or_discard(n, p) || p.y < 0.) continue; } "
        "return n; }",
        "o = vec4(float(count(p) + iFrame));");
    renderer.draw({.index = 1});
    EXPECT_EQ(renderer.describe_engine().pipeline, GetParam());
    EXPECT_EQ(pixel(renderer, 1, 0)[0], 1);
    EXPECT_EQ(pixel(renderer, 2, 0)[0], 2);
}

TEST_P(GlPasses, AnImageOf8BitsTakesNanAsZero) {
    Renderer renderer(prepare_code("", "o = vec4(sqrt(-p.x), -sqrt(-p.x), 1. / (p.x - .5), -p.x);"), {{1, 1}});
    renderer.draw({});
    EXPECT_THAT(renderer.read().bytes, testing::ElementsAre(0, 0, 255, 0));
}

TEST_P(GlPasses, APassMayAlwaysDiscard) {
    Renderer renderer = draw_code("", "o = vec4(1); discard;");
    EXPECT_EQ(pixel(renderer), (Vec4{0, 0, 0, 0}));
}

TEST_P(GlPasses, DiscardInALoopIncrementRunsAsAFragmentShader) {
    Renderer renderer = draw_code("int next(int i, vec2 p) { if (p.x < 2.) discard; return i + 1; }",
                                  "for (int i = 0; i < 3; i = next(i, p)) o += 1.;");
    EXPECT_EQ(renderer.describe_engine().pipeline, Pipeline::fragment);
    EXPECT_EQ(pixel(renderer, 1, 0)[0], 0);
    EXPECT_EQ(pixel(renderer, 2, 0)[0], 3);
}

TEST_P(GlPasses, DerivativesAreFineAndReachTheEdges) {
    Renderer renderer = draw_code("", "o = vec4(dFdx(p.x * p.y), dFdy(p.x * p.y), fwidth(3. * p.x), 0);", {5, 3});
    EXPECT_EQ(pixel(renderer, 1, 1), (Vec4{1.5, 1.5, 3, 0}));
    EXPECT_EQ(pixel(renderer, 4, 2), (Vec4{2.5, 4.5, 3, 0}));
    EXPECT_EQ(renderer.describe_engine().pipeline,
              gl::query_driver().has_compute_derivatives ? GetParam() : Pipeline::fragment);
}

TEST_P(GlPasses, SamplingWithoutMipmapsNeedsNoDerivatives) {
    Renderer renderer =
        draw_code("", "o = texture(iChannel0, p, 2.) + textureProjOffset(iChannel1, vec3(p, 2), ivec2(1), 1.);");
    EXPECT_EQ(renderer.describe_engine().pipeline, GetParam());
    EXPECT_EQ(pixel(renderer), (Vec4{0, 0, 0, 2}));
}

TEST_P(GlPasses, ManyBranchesReturnsOrBreaksEachTakeEffect) {
    constexpr int count = 90;
    for (const std::string& body :
         {repeat_numbered("if (i == {0}) return iTime + {0}.;", count),
          "for (int k = 0; k <= iFrame; ++k) { switch (i) {" +
              repeat_numbered("case {0}: return iTime + {0}.;", count) + "} }",
          "switch (i) {" + repeat_numbered("case {0}: r = iTime + {0}.; break;", count) + "}",
          repeat_numbered("if (i == {0} && sin(iTime) < 1.) r = iTime + {0}.; else ", count) + "r += 0.;",
          "for (;;) {" + repeat_numbered("if (i == {0}) {{ r = iTime + {0}.; break; }} else ", count) + "break; }",
          repeat_numbered("if (i == {0}) return iTime + {0}.; else ", count) + "return r;",
          "do {" + repeat_numbered("if (i == {0}) {{ r = iTime + {0}.; break; }}", count) + "} while (false);"}) {
        Renderer renderer = draw_code("float look_up(int i) { float r = -1.;" + body + "return r; }",
                                      "o = vec4(look_up(int(p.x)));", {count + 1, 1});
        const Texels texels = renderer.read({}, TexelFormat::rgba32f);
        for (int x = 0; x <= count; ++x) ASSERT_EQ(texel(texels, x, 0)[0], x < count ? x : -1) << body.substr(0, 50);
    }
}

TEST_P(GlPasses, LargeTablesKeepTheirValues) {
    const std::string tables = "int counts[] = int[](" + repeat_numbered("{0} - 9,", 1300) + "0);" +
                               "const vec3 points[] = vec3[](" + repeat_numbered("vec3({0}, 0, -{0}.5),", 200) +
                               "vec3(0));" + "float unread[] = float[](" + repeat_numbered("{0}.,", 150) + "0.);" +
                               "uint edited[] = uint[](" + repeat_numbered("{0}u,", 150) + "0u);" +
                               "float get_y(vec3 table[201], int i) { return table[i].z + points[i].y; }";
    Renderer renderer = draw_code(
        tables, "int i = int(p.x); edited[i] += 2u; o = vec4(counts[i * 9], points[i].x, get_y(points, i), edited[i]);",
        {140, 1});
    EXPECT_EQ(pixel(renderer, 0, 0), (Vec4{-9, 0, -0.5, 2}));
    EXPECT_EQ(pixel(renderer, 139, 0), (Vec4{1242, 139, -139.5, 141}));

    spirv::Module module = spirv::parse_module(renderer.shader().passes[0]->spirv);
    EXPECT_EQ(gl::extract_constant_tables(module).names.size(), 2);
}

TEST_P(GlPasses, ADivisorThatFoldsToZeroGivesInfinity) {
    Renderer renderer = draw_code("float divide(float a, float b) { return a / b; }",
                                  "o = vec4(smoothstep(2., 2., p.x), smoothstep(iTime + 1., iTime + 1., p.x),"
                                  "min(divide(p.x, 0.), 7.), smoothstep(0., 4., p.x - .5));");
    EXPECT_EQ(pixel(renderer, 0, 0), (Vec4{0, 0, 7, 0}));
    EXPECT_EQ(pixel(renderer, 2, 0), (Vec4{1, 1, 7, 0.5}));
}

TEST_P(GlPasses, ALongLoopFinishesOrFailsWithTheCause) {
    const auto count_iterations = [&](int side) {
        Renderer renderer = draw_code(
            "", fmt::format("for (int y = iFrame; y < {0}; ++y) for (int x = iFrame; x < {0}; ++x) o += 1.;", side));
        return pixel(renderer)[0];
    };
    EXPECT_EQ(count_iterations(200), 40'000);
    try {
        EXPECT_EQ(count_iterations(300), 90'000);
    } catch (const Error& error) {
        EXPECT_TRUE(is_llvmpipe());
        EXPECT_EQ(error.code(), ErrorCode::gl_loop_limit);
    }
}

TEST_P(GlPasses, TheCpuEngineTakesOverAPassThatTheDriverCannotBuild) {
    if (!is_llvmpipe()) GTEST_SKIP() << "only llvmpipe is known to reject this shader";
    const std::string chain =
        "int i = int(p.x);" + repeat_numbered("if (i > {0}) {{ o += cos(iTime);", 100) + std::string(100, '}');
    EXPECT_EQ(get_error_code([&] { draw_code("", chain); }), ErrorCode::gl_build_failed);

    SKIP_WITHOUT_CPU_ENGINE();
    engine_->falls_back_to_cpu = true;
    Renderer renderer = draw_code("", chain, {100, 1});
    EXPECT_EQ(renderer.describe_engine().kind, EngineKind::cpu);
    EXPECT_EQ(pixel(renderer, 95, 0)[0], 95);
    renderer.replace(prepare_code("", "o = vec4(3);"));
    renderer.draw({});
    EXPECT_EQ(renderer.describe_engine().kind, EngineKind::gl);
    EXPECT_EQ(pixel(renderer)[0], 3);
}

TEST_P(GlPasses, AreTimedOnTheDevice) {
    Renderer renderer = draw_code("", "o = sin(p.xyxy);", {256, 256});
    EXPECT_THAT(renderer.pass_seconds(), testing::ElementsAre(0));
    renderer.time_passes(true);
    renderer.draw({.index = 1});
    renderer.finish();
    EXPECT_THAT(renderer.pass_seconds(), testing::ElementsAre(testing::Gt(0)));
}

INSTANTIATE_TEST_SUITE_P(, GlPasses, testing::Values(Pipeline::fragment, Pipeline::compute),
                         [](const auto& pipeline) { return std::string(to_string(pipeline.param)); });

}  // namespace
}  // namespace fragplay
