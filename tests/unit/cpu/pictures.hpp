// Whole pictures in floats, from either engine.
#pragma once

#include <cctype>
#include <cstdlib>

#include "unit/playback/frames.hpp"

namespace fragplay {

inline Renderer float_renderer(const std::shared_ptr<Engine>& engine, std::vector<Pass> passes, Size size) {
    return Renderer(prepare(engine, compile_and_validate({.passes = std::move(passes)})), {size, TexelFormat::rgba32f});
}

/// Frame 0, row by row from the bottom.
inline std::vector<Vec4> float_picture(const std::shared_ptr<Engine>& engine, std::vector<Pass> passes, Size size) {
    Renderer renderer = float_renderer(engine, std::move(passes), size);
    renderer.draw({});
    const Texels texels = renderer.read({}, TexelFormat::rgba32f);
    std::vector<Vec4> colors(texels.bytes.size() / sizeof(Vec4));
    std::memcpy(colors.data(), texels.bytes.data(), texels.bytes.size());
    return colors;
}

inline Pass whole_image(const std::string& text, std::vector<Input> inputs = {}) {
    return {.code = {{"test.glsl", 1, text}}, .inputs = std::move(inputs)};
}

/// Runs a test with the CPU engine limited to each instruction set that the processor has.
class EachInstructionSet : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        std::string device;
        for (const unsigned char character : describe(*cpu_).device) {
            if (character != '-') device += static_cast<char>(std::tolower(character));
        }
        if (device.find(std::string(", ") + GetParam()) == std::string::npos)
            GTEST_SKIP() << "the processor lacks " << GetParam();
    }

    static std::shared_ptr<Engine> open_cpu(EngineOptions options = {}) {
        options.kind = EngineKind::cpu;
        if (GetParam() != std::string("neon")) setenv("FRAGPLAY_CPU_SIMD", GetParam(), 1);
        std::shared_ptr<Engine> engine = open_engine(options);
        unsetenv("FRAGPLAY_CPU_SIMD");
        return engine;
    }

    std::shared_ptr<Engine> cpu_ = open_cpu();
};

inline const auto instruction_sets = testing::Values("avx512", "avx2", "sse4", "sse2", "neon");
inline const auto named_after_set = [](const auto& test) { return std::string(test.param); };

}  // namespace fragplay
