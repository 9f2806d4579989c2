// Drawing inside a host's own GL context.
#include <glad/gl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fragplay/renderer.hpp"
#include "gl/context.hpp"
#include "platform/gl_context.hpp"
#include "unit/playback/frames.hpp"

namespace fragplay {
namespace {

class HostContext : public testing::TestWithParam<EngineChoice> {
protected:
    const std::unique_ptr<gl::Context> context_ = gl::create_default_context();
    const GlLoader loader_ = platform::get_gl_function;
};

TEST_P(HostContext, ThePictureIgnoresTheHostsStateAndLeavesItAlone) {
    if (GetParam().kind == EngineKind::cpu) SKIP_WITHOUT_CPU_ENGINE();
    GLuint screen = 0;
    GLuint framebuffer = 0;
    glActiveTexture(GL_TEXTURE3);
    glGenTextures(1, &screen);
    glBindTexture(GL_TEXTURE_2D, screen);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glEnable(GL_SCISSOR_TEST);
    glScissor(7, 7, 0, 0);
    glViewport(5, 5, 5, 5);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    const auto state = [&] {
        std::vector<std::array<GLint, 4>> values;
        for (const GLenum name :
             {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_DRAW_FRAMEBUFFER_BINDING, GL_BLEND,
              GL_READ_FRAMEBUFFER_BINDING, GL_SCISSOR_TEST, GL_SCISSOR_BOX, GL_VIEWPORT, GL_UNPACK_SKIP_PIXELS,
              GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_PIXEL_PACK_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING}) {
            glGetIntegerv(name, values.emplace_back().data());
        }
        glGetIntegeri_v(GL_IMAGE_BINDING_NAME, 0, values.emplace_back().data());
        return values;
    };
    const auto before = state();

    const std::string code =
        "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel3, p) + vec4(floor(p.x), 0.2, 0, -1); }";
    const auto engine = open_engine({.kind = GetParam().kind, .gl_loader = loader_, .pipeline = GetParam().pipeline});
    Renderer renderer(prepare(engine, compile({.passes = {{.code = {{"test.glsl", 1, code}}}}})), {{2, 1}});
    renderer.draw({});
    renderer.present({2, 1}, framebuffer);
    EXPECT_THAT(renderer.read().bytes, testing::ElementsAre(0, 51, 0, 0, 255, 51, 0, 0));

    EXPECT_EQ(state(), before);
    std::array<std::uint8_t, 8> shown{};
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, shown.data());
    EXPECT_THAT(shown, testing::ElementsAre(0, 51, 0, 255, 255, 51, 0, 255));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

INSTANTIATE_TEST_SUITE_P(, HostContext, engine_choices, testing::PrintToStringParamName());

}  // namespace
}  // namespace fragplay
