// The site's rules for a frame and its inputs, checked in pixels on each engine.
#include <cmath>

#include "unit/playback/frames.hpp"

namespace fragplay {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

constexpr int a = 0;
constexpr int b = 1;
constexpr int c = 2;
constexpr Sampler nearest{Filter::nearest, Wrap::clamp};

Input reads(int buffer, int channel = 0, Sampler sampler = nearest) {
    return {.channel = channel, .kind = InputKind::buffer, .sampler = sampler, .buffer = buffer};
}

Pass buffer(int letter, const std::string& body, std::vector<Input> inputs = {}) {
    Pass pass = image(body, std::move(inputs));
    pass.kind = PassKind::buffer;
    pass.buffer = letter;
    return pass;
}

Pass cube(const std::string& body, std::vector<Input> inputs = {}) {
    const std::string text = "void mainCubemap(out vec4 o, vec2 p, vec3 origin, vec3 ray) {" + body + "}\n";
    return {.kind = PassKind::cubemap, .code = {{"cube.glsl", 1, text}}, .inputs = std::move(inputs)};
}

Pass sound(const std::string& value, std::vector<Input> inputs = {}) {
    const std::string text = "vec2 mainSound(int samp, float time) { return " + value + "; }\n";
    return {.kind = PassKind::sound, .code = {{"sound.glsl", 1, text}}, .inputs = std::move(inputs)};
}

Pass counter(int letter) { return buffer(letter, "o = at(iChannel0) + 1.0;", {reads(letter)}); }
Pass shows(int letter) { return image("o = at(iChannel0);", {reads(letter)}); }

TEST_P(Frames, CoordinatesAreCentresFromTheBottomLeft) {
    Renderer renderer = run({image("o = vec4(p, iResolution.xz);")});
    EXPECT_THAT(pixel(renderer, 3, 1), ElementsAre(3.5, 1.5, 4, 1));
}

TEST_P(Frames, ImageIsClampedAndStoredWithNoGamma) {
    Renderer renderer = run({image("o = vec4(-2, 0.2, 7, 1);")}, 1, TexelFormat::rgba8);
    const Texels picture = renderer.read();
    EXPECT_THAT(std::span(picture.bytes).first(3), ElementsAre(0, 51, 255));
    renderer.set_picture_format(TexelFormat::rgba32f);
    EXPECT_THAT(pixel(renderer), ElementsAre(-2, 0.2F, 7, 1));
}

TEST_P(Frames, UniformsComeFromTheFrame) {
    Renderer renderer =
        run({image("o = vec4[](vec4(iTime, iTimeDelta, iFrame, iFrameRate), iMouse, iDate,"
                   "vec4(iSampleRate, iChannelTime[1], iChannelResolution[1].xz))[int(p.x)];")});
    renderer.draw({.index = 7,
                   .time = 2,
                   .time_offset = 1,
                   .time_delta = 0.25,
                   .rate = 30,
                   .date = {2024, 5, 15, 9},
                   .mouse = {1, 2, -3, -4}});
    EXPECT_THAT(pixel(renderer, 0), ElementsAre(3, 0.25, 7, 30));
    EXPECT_THAT(pixel(renderer, 1), ElementsAre(1, 2, -3, -4));
    EXPECT_THAT(pixel(renderer, 2), ElementsAre(2024, 5, 15, 9));
    EXPECT_THAT(pixel(renderer, 3), ElementsAre(44100, 0, 0, 0));
}

TEST_P(Frames, BuffersHoldFourUnclampedFloats) {
    EXPECT_THAT(first_pixel({shows(a), buffer(a, "o = vec4(-1e20, 16777215, 0.1, -3);")}),
                ElementsAre(-1e20F, 16777215, 0.1F, -3));
}

TEST_P(Frames, BuffersRunInListedOrderAndSeeLaterOnesAFrameLate) {
    const Pass compares = image("o = vec4(at(iChannel0).x, at(iChannel1).x, at(iChannel2).x, 0);",
                                {reads(a, 0), reads(b, 1), reads(c, 2)});
    const Pass before = buffer(c, "o = at(iChannel0);", {reads(b)});
    const Pass after = buffer(a, "o = at(iChannel0);", {reads(b)});
    EXPECT_THAT(first_pixel({compares, before, counter(b), after}, 3), ElementsAre(3, 3, 2, 0));
}

TEST_P(Frames, TwoPassesMayWriteOneBuffer) { EXPECT_EQ(first_pixel({shows(a), counter(a), counter(a)}, 3)[0], 6); }

TEST_P(Frames, AnUnwrittenBufferIsZeroAtCanvasSize) {
    const Pass pass =
        image("o = vec4(at(iChannel0).xw, iChannelResolution[0].x, textureSize(iChannel0, 0).y);", {reads(c)});
    EXPECT_THAT(first_pixel({pass}), ElementsAre(0, 0, 4, 4));
}

TEST_P(Frames, FrameZeroClearsTheBuffers) {
    Renderer renderer = run({shows(a), counter(a)}, 5);
    draw_frames(renderer, 2);
    EXPECT_EQ(pixel(renderer)[0], 2);
}

TEST_P(Frames, DiscardKeepsTheLastPictureInImageAndTheOneBeforeInABuffer) {
    const std::string body = "if (iFrame == 3) discard; o = vec4(10 + iFrame);";
    EXPECT_EQ(first_pixel({image(body)}, 4)[0], 12);
    EXPECT_EQ(first_pixel({shows(a), buffer(a, body)}, 4)[0], 11);
}

TEST_P(Frames, ImageCanReadItselfAsABuffer) {
    const Pass pass = image("o = at(iChannel0) + 1.5;", {{.kind = InputKind::self, .sampler = nearest}});
    EXPECT_THAT(first_pixel({pass}, 3), ElementsAre(4.5, 4.5, 4.5, 4.5));
}

TEST_P(Frames, ResizeKeepsTexelsAtTheBottomLeft) {
    Renderer renderer = run({shows(a), buffer(a, "o = iFrame == 0 ? vec4(p, 0, 1) : at(iChannel0);", {reads(a)})}, 2);
    renderer.resize({6, 2});
    draw_frames(renderer, 1, 2);
    EXPECT_THAT(pixel(renderer, 3, 1), ElementsAre(3.5, 1.5, 0, 1));
    EXPECT_THAT(pixel(renderer, 4, 1), ElementsAre(0, 0, 0, 0));
}

TEST_P(Frames, AnEditKeepsTheBuffers) {
    Renderer renderer = run({shows(a), counter(a)}, 3);
    renderer.replace(build({shows(a), buffer(a, "o = at(iChannel0) * 10.0;", {reads(a)})}));
    draw_frames(renderer, 1, 3);
    EXPECT_EQ(pixel(renderer)[0], 30);
    renderer.replace(build({shows(a)}));
    draw_frames(renderer, 1, 4);
    EXPECT_EQ(pixel(renderer)[0], 0);
}

TEST_P(Frames, MipmapsFollowEachFrame) {
    const Pass top = image("o = textureLod(iChannel0, vec2(0.5), 9.0);", {reads(a, 0, {Filter::mipmap})});
    EXPECT_THAT(first_pixel({top, buffer(a, "o = vec4(p, iFrame, 1);")}, 3), ElementsAre(2, 2, 2, 1));
}

TEST_P(Frames, EachWrapAndFilterSamplesAsGlDoes) {
    const auto sample = [&](Sampler sampler, const std::string& u) {
        return first_pixel({image("o = texture(iChannel0, vec2(" + u + ", 0.5));", {reads(a, 0, sampler)}),
                            buffer(a, "o = vec4(floor(p.x));")})[0];
    };
    EXPECT_EQ(sample({Filter::nearest, Wrap::clamp}, "1.375"), 3);
    EXPECT_EQ(sample({Filter::nearest, Wrap::repeat}, "1.375"), 1);
    EXPECT_EQ(sample({Filter::nearest, Wrap::mirror}, "1.375"), 2);
    EXPECT_EQ(sample({Filter::linear, Wrap::clamp}, "0.25"), 0.5);
    EXPECT_EQ(sample({Filter::linear, Wrap::repeat}, "1.0"), 1.5);
}

TEST_P(Frames, TheLastInputInTheFileDecidesABuffersWrap) {
    const Pass clamps = image("o = texture(iChannel0, vec2(1.375, 0.5));", {reads(a)});
    const Pass repeats = buffer(a, "o = vec4(floor(p.x));", {reads(a, 0, {Filter::nearest, Wrap::repeat})});
    EXPECT_EQ(first_pixel({clamps, repeats})[0], 1);
    EXPECT_EQ(first_pixel({repeats, clamps})[0], 3);
}

TEST_P(Frames, TheHighestChannelDecidesABuffersFilterInAPass) {
    const Pass pass = image("o = texture(iChannel0, vec2(0.25, 0.5));", {reads(a, 2, {Filter::linear}), reads(a, 0)});
    EXPECT_EQ(first_pixel({pass, buffer(a, "o = vec4(floor(p.x));")})[0], 0.5);
}

TEST_P(Frames, CubeAIsSampledAlongItsRaysAndReachesBuffersAFrameLate) {
    const Input cube_a{.kind = InputKind::cube_a, .sampler = {Filter::linear}};
    Renderer renderer =
        run({image("vec3 d = vec3(0.2, -0.3, 0.1); d[int(p.x) % 3] = p.y < 1.0 ? 1.0 : -1.0;"
                   "vec4 s = texture(iChannel0, d);"
                   "o = vec4(distance(s.xyz, normalize(d)), s.w, at(iChannel1).w, iChannelResolution[0].x);",
                   {cube_a, reads(a, 1)}),
             cube("o = vec4(ray + origin, float(iFrame) + iResolution.y);"),
             buffer(a, "o = texture(iChannel0, vec3(1));", {cube_a})},
            2);
    for (int face = 0; face < 6; ++face) {
        EXPECT_THAT(pixel(renderer, face % 3, face / 3), Pointwise(FloatNear(0.002F), Vec4{0, 1025, 1024, 1024}))
            << face;
    }
}

TEST_P(Frames, TheKeyboardIsANearestRedTexture) {
    Renderer renderer =
        run({image("o = vec4(texture(iChannel0, vec2(65.9 / 256.0, p.y / 3.0)).xy, iChannelResolution[0].xy);",
                   {{.kind = InputKind::keyboard, .sampler = {Filter::linear}}})});
    Keyboard keyboard;
    Frame frame{.index = 1};
    const auto rows = [&] {
        keyboard.deliver(frame);
        renderer.draw(frame);
        return std::vector{pixel(renderer, 0, 0)[0], pixel(renderer, 0, 1)[0], pixel(renderer, 0, 2)[0]};
    };
    keyboard.press(65);
    EXPECT_THAT(rows(), ElementsAre(1, 1, 1));
    EXPECT_THAT(pixel(renderer), ElementsAre(1, 0, 256, 3));
    keyboard.press(65);
    EXPECT_THAT(rows(), ElementsAre(1, 0, 1)) << "auto-repeat";
    keyboard.release(65);
    EXPECT_THAT(rows(), ElementsAre(0, 0, 1));
    keyboard.press(65);
    keyboard.release(65);
    EXPECT_THAT(rows(), ElementsAre(0, 0, 0));
}

TEST_P(Frames, AnUnboundChannelIsOpaqueBlack) {
    EXPECT_THAT(first_pixel({image("o = texture(iChannel3, p);")}), ElementsAre(0, 0, 0, 1));
}

TEST_P(Frames, SkippingGivesTheSameStateAsDrawing) {
    const std::vector passes{shows(c), buffer(b, "o = vec4(iFrame);"),
                             buffer(a, "o = at(iChannel0) + at(iChannel1);", {reads(a), reads(b, 1)}),
                             buffer(c, "o = -at(iChannel0);", {reads(a)})};
    Renderer renderer = run(passes, 0);
    ASSERT_TRUE(renderer.has_state());
    for (int index = 0; index < 4; ++index) renderer.skip({.index = index});
    EXPECT_EQ(texel(renderer.read(3, TexelFormat::rgba32f), 0, 0)[0], 0) << "Buffer C carries no state";
    draw_frames(renderer, 1, 4);
    EXPECT_EQ(pixel(renderer)[0], -10);
    EXPECT_FALSE(run({shows(a), buffer(a, "o = vec4(iTime);")}).has_state());
}

TEST_P(Frames, ATileIsPartOfTheWholeCanvas) {
    Renderer renderer(build({image("o = vec4(p.x, gl_FragCoord.y, iResolution.xy);")}),
                      {{100000, 50000}, TexelFormat::rgba32f});
    renderer.draw_buffers({});
    renderer.draw_image({}, {.offset = {70000, 0.25}, .tile = Size{2, 2}});
    EXPECT_THAT(pixel(renderer, 1, 1), ElementsAre(70001.5, 1.75, 100000, 50000));
    EXPECT_THROW(renderer.draw({}), Error);
}

TEST_P(Frames, ALargePictureIsDrawnWhole) {
    Renderer renderer(build({image("o = vec4(p, 0, 0);")}), {{2048, 1100}, TexelFormat::rgba32f});
    renderer.draw({});
    const Texels picture = renderer.read({}, TexelFormat::rgba32f);
    for (int y = 0; y < 1100; ++y) ASSERT_THAT(texel(picture, 2047, y), ElementsAre(2047.5, y + 0.5, 0, 0));
}

TEST_P(Frames, ALiveTunableFollowsTheFrame) {
    Pass pass = image("o = vec4(level);");
    pass.code[0].text.insert(0, "const float level = 2.0; // @range(0, 9)\n");
    Renderer renderer(build({pass}, {.live_tunables = true}), {{1, 1}, TexelFormat::rgba32f});
    renderer.draw({});
    EXPECT_EQ(pixel(renderer)[0], 2);
    renderer.draw({.tunables = {{"level", {5}}}});
    EXPECT_EQ(pixel(renderer)[0], 5);
}

TEST_P(Frames, SoundCountsSamplesExactlyAcrossBlocks) {
    Renderer renderer = run({image(""), sound("vec2(float(samp % 1000) / 32768.0, time / 16.0)")}, 0);
    constexpr int first = 512 * 512 - 700;
    const std::vector<std::int16_t> samples = renderer.draw_sound(first, 1500, {});
    ASSERT_EQ(samples.size(), 3000);
    for (int i = 0; i < 1500; ++i) {
        ASSERT_EQ(samples[2 * i], (first + i) % 1000);
        ASSERT_NEAR(samples[2 * i + 1], (first + i) / 44100.0 / 16 * 32768, 1.01);
    }
}

TEST_P(Frames, LoudSoundClipsAsOnTheSiteAndReadsNoBuffer) {
    const Pass pass = sound("vec2(1.0, -1.5) * texture(iChannel0, vec2(0)).w", {reads(a)});
    EXPECT_THAT(run({image(""), pass}, 0).draw_sound(0, 1, {}), ElementsAre(32512, -32768));
}

TEST_P(Frames, ATraceSeesTheLastFramesInputsAndAdvancesNothing) {
    Renderer renderer = run({shows(a), counter(a)}, 3);
    SKIP_WITHOUT_CPU_ENGINE();
    EXPECT_EQ(renderer.trace({1, 1}, 1).color[0], 3);
    EXPECT_EQ(renderer.trace({1, 1}).color[0], 3);
    EXPECT_THROW(renderer.trace({4, 0}), UsageError);
    draw_frames(renderer, 1, 3);
    EXPECT_EQ(pixel(renderer)[0], 4);
}

INSTANTIATE_TEST_SUITE_P(, Frames, engine_choices, testing::PrintToStringParamName());

TEST(Mouse, FollowsTheSitesTable) {
    constexpr Size canvas{100, 50};
    Mouse mouse;
    const auto next = [&] {
        Frame frame;
        mouse.deliver(frame);
        return frame.mouse;
    };
    mouse.move(0.105, 0.21, canvas);
    EXPECT_THAT(next(), ElementsAre(0, 0, 0, 0));
    mouse.press();
    EXPECT_THAT(next(), ElementsAre(10, 39, 10, 39));
    mouse.move(0.5, 0.5, canvas);
    EXPECT_THAT(next(), ElementsAre(50, 25, 10, -39));
    mouse.release();
    mouse.move(0.9, 0.9, canvas);
    EXPECT_THAT(next(), ElementsAre(50, 25, -10, -39));
    mouse.press(MouseButton::right);
    mouse.release(MouseButton::right);
    EXPECT_THAT(next(), ElementsAre(90, 5, -90, 5));
}

TEST(Clock, LeavesOutPausedTimeAndCountsEveryFrame) {
    Clock clock;
    const auto at = [&](double now) {
        Frame frame;
        clock.deliver(frame, now);
        return std::vector<double>{static_cast<double>(frame.index), frame.time, frame.time_delta, frame.rate};
    };
    constexpr double nominal = 1.0 / 60;
    EXPECT_THAT(at(100), ElementsAre(0, 0, nominal, 60));
    EXPECT_THAT(at(100.25), ElementsAre(1, 0.25, 0.25, 60));
    EXPECT_THAT(at(101), ElementsAre(2, 1, 0.5, 2));
    clock.set_paused(true);
    EXPECT_THAT(at(150), ElementsAre(3, 1, nominal, 2));
    clock.set_paused(false);
    EXPECT_THAT(at(200), ElementsAre(4, 1, nominal, 2));
    clock.seek(0, 0);
    EXPECT_THAT(at(201), ElementsAre(0, 0, nominal, 2));
}

}  // namespace
}  // namespace fragplay
