// Loops, memory, threads and limits.
#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <random>
#include <thread>

#include "fragplay/load.hpp"
#include "playback/engine.hpp"
#include "unit/cpu/pictures.hpp"
#include "unit/cpu/random_program.hpp"

namespace fragplay {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Running : public EachInstructionSet {};

/// The loop on line 4 ends for no pixel right of x = 3. That on line 5 always does.
constexpr const char* endless = R"(void mainImage(out vec4 o, vec2 p) {
    for (int i = iFrame; i < 3; i++) {
        float x = p.x;
        while (x > 3.) {
            for (int j = iFrame; j < 50; j++) o.x += sin(x + o.x);
        }
    }
})";

TEST_P(Running, ALongLoopRunsToItsEnd) {
    const auto picture = float_picture(cpu_, {image("while (o.x < 1e6 + floor(p.x)) o.xy += vec2(1, 2);")}, {2, 1});
    EXPECT_THAT(picture, ElementsAre(Vec4{1e6, 2e6}, Vec4{1e6 + 1, 2e6 + 2}));
}

TEST_P(Running, AnEndlessLoopTimesOutAndIsNamedByItsLine) {
    const auto engine = open_cpu({.timeout = std::chrono::milliseconds(100)});
    engine->limits.timeout = std::chrono::minutes(1);  // For the compile.
    EXPECT_THAT(
        [&] {
            float_picture(engine, {whole_image(endless)}, {64, 64});
        },
        ThrowsMessage<Error>(AllOf(HasSubstr("timed out"), HasSubstr("test.glsl:4 "))));
}

TEST_P(Running, CancellingStopsAnEndlessLoopAndLeavesTheEngineUsable) {
    std::atomic<bool> cancel = false;
    const auto engine = open_cpu({.cancel = &cancel});
    Renderer renderer = float_renderer(engine, {whole_image(endless)}, {64, 64});
    {
        const std::jthread canceller([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            cancel = true;
        });
        EXPECT_THROW(renderer.draw({}), Cancelled);
    }
    cancel = false;
    EXPECT_EQ(float_picture(engine, {whole_image(endless)}, {2, 1}), std::vector<Vec4>(2));
}

TEST_P(Running, PixelsOutsideThePictureTakeNoTurns) {
    EXPECT_EQ(float_picture(cpu_, {image("while (p.x > 2. || p.y > 2.) o.x++;")}, {2, 2}), std::vector<Vec4>(4));
}

TEST_P(Running, WildIndicesAreClamped) {
    const auto picture = float_picture(cpu_, {image(R"(
        int wild = (p.x < 1. ? -1 : 1) * (0x7fffffff - int(p.y));
        const float constants[] = float[](1., 2., 3., 4., 5.);
        float few[3], many[300];
        few[wild] = 6.;
        many[wild] = 7.;
        o = vec4(constants[wild], few[0], many[0], many[299]);)")},
                                       {2, 1});
    EXPECT_THAT(picture, ElementsAre(Vec4{1, 6, 7, 0}, Vec4{5, 0, 0, 7}));
}

TEST_P(Running, ArrayArgumentsAreCopies) {
    const Pass pass = whole_image(R"(
        float shared[100];
        float get(float many[100], int i) { return many[i]; }
        float get_nested(const float many[100], int i) { return get(many, i) + many[i]; }
        float write_global(float many[100], int i) { shared[i] = 50.; return many[i]; }
        float write_parameter(float many[100], int i) { many[i] += 5.; return many[i]; }
        void mainImage(out vec4 o, vec2 p) {
            int i = int(p.x);
            float local[100];
            local[i] = 1., shared[i] = 2.;
            o.x = get_nested(local, i) + 10. * get_nested(shared, i);
            o.y = write_global(shared, i);
            o.z = write_parameter(local, i) + 10. * local[i];
            o.w = get_nested(local, int(local[i]++) * i);
        })");
    EXPECT_THAT(float_picture(cpu_, {pass}, {3, 1}), Each(Vec4{42, 2, 16, 2}));
}

TEST_P(Running, ACopyOfAnArrayKeepsItsValues) {
    const Pass pass = image(R"(
        int i = int(p.x);
        float original[100];
        original[i] = 1.;
        float first[100] = original, second[100] = original;
        second[i] = 2.;
        o.x = original[i];
        original[i] = 3.;
        o.yzw = vec3(first[i], second[i], original[i]);)");
    EXPECT_THAT(float_picture(cpu_, {pass}, {3, 1}), Each(Vec4{1, 1, 2, 3}));
}

TEST_P(Running, WildCoordinatesReadSomeTexel) {
    const Pass pass = image(R"(
        vec4 wild = uintBitsToFloat(uvec4(p.x) * uvec4(0x800000, 0x1800000, 0x2800000, 0x3800000) - uint(p.y));
        o = textureLod(iChannel0, wild.xy, wild.z) + texture(iChannel1, wild.xyz) + texture(iChannel2, wild.yzw)
            + texture(iChannel3, wild.zw) + texelFetch(iChannel0, floatBitsToInt(wild.xy), floatBitsToInt(wild.w));)",
                            {parse_channel(0, "preset:bayer"), parse_channel(1, "preset:rgba-noise-3d,wrap=mirror"),
                             parse_channel(2, "preset:sky"), parse_channel(3, "self,filter=mipmap,wrap=repeat")});
    EXPECT_THAT(float_picture(cpu_, {pass}, {512, 3}), Each(Each(AllOf(testing::Ge(0), testing::Le(4.01)))));
}

TEST_P(Running, ThreadsChangeNoPixel) {
    // Derivatives in a branch see what idle pixels hold, which is where an order of work could show.
    const Pass pass = image(R"(
        float many[100];
        for (int i = 0; i < int(p.x + p.y) % 7; i++) many[(i * int(p.x)) % 100] += sin(p.y);
        if (fract(p.x * .37) < .6) o = texture(iChannel0, p * many[int(p.y) % 100]) + dFdx(many[0]);)",
                            {parse_channel(0, "preset:rgba-noise-small")});
    EXPECT_EQ(float_picture(open_cpu({.threads = 1}), {pass}, {300, 200}),
              float_picture(open_cpu({.threads = 8}), {pass}, {300, 200}));
}

TEST_P(Running, LoopCountsAreEachPixelsOwnTurns) {
    Renderer renderer = float_renderer(cpu_, {whole_image(R"(
        void idle(int turns) { for (int i = 0; i < turns; i++) {} }
        void mainImage(out vec4 o, vec2 p) { for (int i = 0; i < 2; i++) idle(int(p.x)); })")},
                                       {4, 1});
    renderer.draw({});
    EXPECT_THAT(renderer.count_loops().counts, ElementsAre(2, 4, 6, 8));
}

TEST_P(Running, ATraceEndsInThePixelsColour) {
    const Pass textured = image("o = max(texture(iChannel0, p * p / 70.), sin(p.xyxy)) * exp(p.x);",
                                {parse_channel(0, "preset:rgba-noise-small")});
    for (const Pass& pass : {textured, whole_image(random_program(1), textured.inputs)}) {
        Renderer renderer = float_renderer(cpu_, {pass}, {8, 8});
        renderer.draw({});
        for (const Pixel at : {Pixel{2, 4}, Pixel{5, 3}})
            EXPECT_EQ(renderer.trace(at).color, pixel(renderer, at.x, at.y));
    }
}

INSTANTIATE_TEST_SUITE_P(Cpu, Running, instruction_sets, named_after_set);

std::shared_ptr<Engine> widest_cpu() { return open_engine({.kind = EngineKind::cpu}); }

TEST(Limits, ArraysPastTheLimitAreRefused) {
    const Pass pass = image(
        "vec4 a[60000], b[60000], c[60000], d[60000], e[60000]; int i = int(p.x);"
        "a[i]++; b[i]++; c[i]++; d[i]++; e[i]++; o = a[1] + b[1] + c[1] + d[1] + e[1];");
    EXPECT_THAT([&] { float_picture(widest_cpu(), {pass}, {1, 1}); }, ThrowsMessage<Error>(HasSubstr("too large")));
}

TEST(LargeTextures, AreSharedAndSampledAsSmallOnesAre) {
    const auto engine = widest_cpu();
    auto texels = std::make_shared<Texels>(Texels{{.size = {4100, 4100}}});
    ASSERT_TRUE(is_large_texture(texels->layout));
    texels->bytes.resize(texels->layout.bytes());
    std::mt19937 random(1);
    for (std::size_t index = 0; index < texels->bytes.size(); index += 7) texels->bytes[index] = random() % 256;
    const auto shared = engine->create_texture(texels->layout);
    const auto copied = engine->create_texture(texels->layout);
    engine->upload_shared(*shared, texels);
    engine->upload(*copied, texels->bytes);
    EXPECT_EQ(texels.use_count(), 2);
    for (Texture* texture : {shared.get(), copied.get()}) engine->generate_mipmaps(*texture);

    const Pass pass = image(
        "o = textureLod(iChannel0, p * .07 - .5, p.x * .3 - 1.) + texelFetch(iChannel0, ivec2(p * 99.), int(p.y) % "
        "3);");
    const auto compiled = compile_and_validate({.passes = {pass}}).passes.front();
    const auto draw = [&](const Texture& texture, const ChannelSampling& sampling) {
        const auto target = engine->create_texture({.format = TexelFormat::rgba32f, .size = {32, 32}});
        engine->draw(*engine->start_build({compiled, {sampling}}).get(), {.channels = {&texture}}, *target, 0);
        std::vector<float> values(target->layout().bytes() / sizeof(float));
        std::memcpy(values.data(), engine->start_read(*target, TexelFormat::rgba32f)->wait().data(),
                    target->layout().bytes());
        return values;
    };
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::mipmap}) {
        for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror}) {
            EXPECT_THAT(draw(*shared, {.filter = filter, .wrap = wrap, .is_large = true}),
                        testing::Pointwise(testing::FloatNear(2e-3), draw(*copied, {.filter = filter, .wrap = wrap})));
        }
    }
}

TEST(Limits, CallsThatMultiplyAreNotAllInlined) {
    std::string text = "float f0(float x) { return x + 1.; }\n";
    for (int level = 1; level <= 19; ++level) {
        text += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n", level, level - 1);
    }
    text += "void mainImage(out vec4 o, vec2 p) { o.x = f19(p.x); }";
    EXPECT_EQ(float_picture(widest_cpu(), {whole_image(text)}, {1, 1})[0][0], std::exp2(19) + 0.5);
}

TEST(Tracing, ShowsOnlyWhatTheAuthorWrote) {
    Renderer renderer = float_renderer(widest_cpu(), {whole_image(R"(
        struct Hit { float t; };
        void halve(float x, out Hit hit) { hit.t = x / 2.; }
        void mainImage(out vec4 o, vec2 p) {
            float many[40];
            Hit near = Hit(9.);
            halve(p.x, near);
            if (p.x < 1.) o.y = 1.;
            many[int(p.x)] = near.t;
        })")},
                                       {2, 1});
    renderer.draw({});
    std::vector<std::string> steps;
    for (const TraceStep& step : renderer.trace({1, 0}).steps) {
        steps.push_back(fmt::format("{} {} {} {}", step.location.line, step.function, step.variable, step.value[0]));
    }
    EXPECT_THAT(steps, ElementsAre("4 mainImage p 1.5", "6 mainImage near.t 9", "3 halve x 1.5", "3 halve hit.t 0.75",
                                   "7 mainImage near.t 0.75", "9 mainImage many[1] 0.75"));
}

}  // namespace
}  // namespace fragplay
