// Draws small shaders on each engine.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "fragplay/renderer.hpp"
#include "unit/support.hpp"
#include "unit/valid_spirv.hpp"

namespace fragplay {

/// `body` sets `o` from `p`; `at(channel)` is that channel's texel under the pixel.
inline Pass image(const std::string& body, std::vector<Input> inputs = {}) {
    const std::string text =
        "#define at(channel) texelFetch(channel, ivec2(p), 0)\nvoid mainImage(out vec4 o, vec2 p) {" + body + "}\n";
    return {.code = {{"test.glsl", 1, text}}, .inputs = std::move(inputs)};
}

inline Vec4 texel(const Texels& texels, int x, int y) {
    Vec4 value{};
    std::memcpy(&value, &texels.bytes.at(sizeof value * (y * texels.layout.size.width + x)), sizeof value);
    return value;
}

inline Vec4 pixel(Renderer& renderer, int x = 0, int y = 0) {
    return texel(renderer.read({}, TexelFormat::rgba32f), x, y);
}

inline void draw_frames(Renderer& renderer, int count, int first = 0) {
    for (int index = first; index < first + count; ++index) renderer.draw({.index = index});
}

struct EngineChoice {
    const char* name;
    EngineKind kind;
    Pipeline pipeline;
};

inline void PrintTo(const EngineChoice& choice, std::ostream* stream) { *stream << choice.name; }

inline const auto engine_choices = testing::Values(EngineChoice{"gl", EngineKind::gl, Pipeline::fragment},
                                                   EngineChoice{"compute", EngineKind::gl, Pipeline::compute},
                                                   EngineChoice{"cpu", EngineKind::cpu, Pipeline::automatic});

class Frames : public testing::TestWithParam<EngineChoice> {
protected:
    void SetUp() override {
        if (GetParam().kind == EngineKind::cpu) SKIP_WITHOUT_CPU_ENGINE();
        engine_ = open_engine({.kind = GetParam().kind, .pipeline = GetParam().pipeline});
    }

    std::shared_ptr<const PreparedShader> build(std::vector<Pass> passes, const CompileOptions& options = {}) {
        return prepare(engine_, compile_and_validate({.passes = std::move(passes)}, options));
    }

    /// A 4x4 renderer after so many frames.
    Renderer run(std::vector<Pass> passes, int frames = 1, TexelFormat format = TexelFormat::rgba32f) {
        Renderer renderer(build(std::move(passes)), {{4, 4}, format});
        draw_frames(renderer, frames);
        return renderer;
    }

    Vec4 first_pixel(std::vector<Pass> passes, int frames = 1) {
        Renderer renderer = run(std::move(passes), frames);
        return pixel(renderer);
    }

private:
    std::shared_ptr<Engine> engine_;
};

}  // namespace fragplay
