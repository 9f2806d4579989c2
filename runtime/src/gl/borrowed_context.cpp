// Sharing a context with a host that also draws.
#include <glad/gl.h>

#include <array>
#include <optional>

#include "fragplay/project.hpp"
#include "gl/constant_tables.hpp"
#include "gl/context.hpp"

namespace fragplay::gl {
namespace {

GLuint bound(GLenum binding) { return static_cast<GLuint>(get_integer(binding)); }

GLint get_binding(GLenum name, GLuint index = 0) {
    GLint value = 0;
    glGetIntegeri_v(name, index, &value);
    return value;
}

/// Restores one index and the generic binding of an indexed buffer target.
class SavedBufferBinding {
public:
    SavedBufferBinding(GLenum target, GLuint index, GLenum binding_name, GLenum start_name, GLenum size_name)
        : target_(target), index_(index), generic_(bound(binding_name)), buffer_(get_binding(binding_name, index)) {
        glGetInteger64i_v(start_name, index, &start_);
        glGetInteger64i_v(size_name, index, &size_);
    }
    SavedBufferBinding(const SavedBufferBinding&) = delete;
    SavedBufferBinding& operator=(const SavedBufferBinding&) = delete;

    ~SavedBufferBinding() {
        if (size_ > 0) {
            glBindBufferRange(target_, index_, buffer_, start_, size_);
        } else {
            glBindBufferBase(target_, index_, buffer_);
        }
        glBindBuffer(target_, generic_);
    }

private:
    GLenum target_;
    GLuint index_;
    GLuint generic_;
    GLuint buffer_;
    GLint64 start_ = 0;
    GLint64 size_ = 0;
};

constexpr std::array<GLenum, 11> switches{GL_BLEND,
                                          GL_COLOR_LOGIC_OP,
                                          GL_CULL_FACE,
                                          GL_DEPTH_TEST,
                                          GL_DITHER,
                                          GL_FRAMEBUFFER_SRGB,
                                          GL_SCISSOR_TEST,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_STENCIL_TEST,
                                          GL_TEXTURE_CUBE_MAP_SEAMLESS};

constexpr std::array<GLenum, 9> pixel_offsets{GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                              GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                              GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

/// Notes all that we change or depend on, resets it, and puts it back when destroyed.
class HostState {
public:
    HostState() {
        for (std::size_t i = 0; i < switches.size(); ++i) {
            enabled_[i] = glIsEnabled(switches[i]);
            glDisable(switches[i]);
        }
        for (std::size_t i = 0; i < pixel_offsets.size(); ++i) {
            pixel_offsets_[i] = get_integer(pixel_offsets[i]);
            glPixelStorei(pixel_offsets[i], 0);
        }
        for (GLuint unit = 0; unit < units_.size(); ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            units_[unit] = {bound(GL_TEXTURE_BINDING_2D), bound(GL_TEXTURE_BINDING_CUBE_MAP),
                            bound(GL_TEXTURE_BINDING_3D), bound(GL_SAMPLER_BINDING)};
        }
        glActiveTexture(GL_TEXTURE0);
        glGetIntegerv(GL_VIEWPORT, viewport_.data());
        glGetIntegerv(GL_SCISSOR_BOX, scissor_.data());
        glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
        glGetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        apply_browser_settings();
    }
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;

    ~HostState() {
        for (std::size_t i = 0; i < switches.size(); ++i) (enabled_[i] ? glEnable : glDisable)(switches[i]);
        for (std::size_t i = 0; i < pixel_offsets.size(); ++i) glPixelStorei(pixel_offsets[i], pixel_offsets_[i]);
        for (GLuint unit = 0; unit < units_.size(); ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, units_[unit].flat);
            glBindTexture(GL_TEXTURE_CUBE_MAP, units_[unit].cube);
            glBindTexture(GL_TEXTURE_3D, units_[unit].volume);
            glBindSampler(unit, units_[unit].sampler);
        }
        glActiveTexture(active_texture_);
        glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
        glPolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_mode_[0]));
        glColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
        glPixelStorei(GL_PACK_ALIGNMENT, pack_alignment_);
        glPixelStorei(GL_UNPACK_ALIGNMENT, unpack_alignment_);
        glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, derivative_hint_);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
        glBindVertexArray(vertex_array_);
        glUseProgram(program_);
    }

private:
    struct Unit {
        GLuint flat = 0;
        GLuint cube = 0;
        GLuint volume = 0;
        GLuint sampler = 0;
    };

    GLenum active_texture_ = bound(GL_ACTIVE_TEXTURE);
    GLenum derivative_hint_ = bound(GL_FRAGMENT_SHADER_DERIVATIVE_HINT);
    GLuint program_ = bound(GL_CURRENT_PROGRAM);
    GLuint vertex_array_ = bound(GL_VERTEX_ARRAY_BINDING);
    GLuint draw_framebuffer_ = bound(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint read_framebuffer_ = bound(GL_READ_FRAMEBUFFER_BINDING);
    GLuint pack_buffer_ = bound(GL_PIXEL_PACK_BUFFER_BINDING);
    GLuint unpack_buffer_ = bound(GL_PIXEL_UNPACK_BUFFER_BINDING);
    GLint pack_alignment_ = get_integer(GL_PACK_ALIGNMENT);
    GLint unpack_alignment_ = get_integer(GL_UNPACK_ALIGNMENT);
    SavedBufferBinding uniforms_{GL_UNIFORM_BUFFER, 0, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                 GL_UNIFORM_BUFFER_SIZE};
    std::array<GLboolean, switches.size()> enabled_{};
    std::array<GLint, pixel_offsets.size()> pixel_offsets_{};
    std::array<Unit, max_channel_count> units_{};
    std::array<GLint, 4> viewport_{};
    std::array<GLint, 4> scissor_{};
    std::array<GLint, 2> polygon_mode_{};
    std::array<GLboolean, 4> color_mask_{};
};

/// The same for the bindings that only OpenGL 4.2 and later have.
class HostComputeState {
public:
    HostComputeState() = default;
    HostComputeState(const HostComputeState&) = delete;
    HostComputeState& operator=(const HostComputeState&) = delete;

    ~HostComputeState() {
        glBindImageTexture(0, image_, image_level_, image_layered_ != 0 ? GL_TRUE : GL_FALSE, image_layer_,
                           image_access_, image_format_);
    }

private:
    static SavedBufferBinding save_storage_binding(GLuint index) {
        return {GL_SHADER_STORAGE_BUFFER, index, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                GL_SHADER_STORAGE_BUFFER_SIZE};
    }

    GLint image_ = get_binding(GL_IMAGE_BINDING_NAME);
    GLint image_level_ = get_binding(GL_IMAGE_BINDING_LEVEL);
    GLint image_layered_ = get_binding(GL_IMAGE_BINDING_LAYERED);
    GLint image_layer_ = get_binding(GL_IMAGE_BINDING_LAYER);
    GLint image_access_ = get_binding(GL_IMAGE_BINDING_ACCESS);
    GLint image_format_ = get_binding(GL_IMAGE_BINDING_FORMAT);
    SavedBufferBinding loop_limit_ = save_storage_binding(0);
    SavedBufferBinding constant_tables_ = save_storage_binding(constant_tables_binding);
};

class BorrowedContext final : public Context {
public:
    void enter() override {
        if (depth_++ > 0) return;
        host_.emplace();
        if (has_compute_) host_compute_.emplace();
    }
    void leave() override {
        if (--depth_ > 0) return;
        host_compute_.reset();
        host_.reset();
    }

private:
    bool has_compute_ = query_driver().has_compute;
    int depth_ = 0;
    std::optional<HostComputeState> host_compute_;
    std::optional<HostState> host_;
};

}  // namespace

std::unique_ptr<Context> borrow_context(GlLoader loader) {
    load_functions(loader);
    return std::make_unique<BorrowedContext>();
}

}  // namespace fragplay::gl
