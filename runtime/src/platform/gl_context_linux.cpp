// EGL needs no display server, and is loaded on demand so that the CPU engine runs where there is no GL at all.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>
#include <string_view>

#include "fragplay/error_code.hpp"
#include "platform/gl_context.hpp"
#include "platform/gpu.hpp"
#include "platform/module.hpp"

namespace fragplay::platform {
namespace {

struct Egl {
    PFNEGLGETPROCADDRESSPROC address_of =
        reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(library_symbol("libEGL.so.1", "eglGetProcAddress"));

    template <typename Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(address_of(name));
    }

    PFNEGLQUERYDEVICESEXTPROC devices = find<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC device_string = find<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    PFNEGLGETPLATFORMDISPLAYPROC display = find<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
    PFNEGLINITIALIZEPROC initialize = find<PFNEGLINITIALIZEPROC>("eglInitialize");
    PFNEGLBINDAPIPROC bind_api = find<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLCREATECONTEXTPROC create_context = find<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    PFNEGLDESTROYCONTEXTPROC destroy_context = find<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    PFNEGLMAKECURRENTPROC make_current = find<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLGETCURRENTCONTEXTPROC current_context = find<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
};

const Egl& egl() {
    static const Egl functions;
    return functions;
}

/// Its display is never terminated, because all contexts of a process share it.
class EglContext final : public GlContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() override {
        if (egl().current_context() == context_) release();
        egl().destroy_context(display_, context_);
    }

    bool make_current() override {
        return egl().current_context() == context_ ||
               (egl().bind_api(EGL_OPENGL_API) && egl().make_current(display_, nullptr, nullptr, context_));
    }
    void release() override { egl().make_current(display_, nullptr, nullptr, EGL_NO_CONTEXT); }

private:
    EGLDisplay display_;
    EGLContext context_;
};

/// Null if the display has no OpenGL 4.1.
std::unique_ptr<GlContext> create_context_on(EGLDisplay display) {
    if (!egl().initialize(display, nullptr, nullptr) || !egl().bind_api(EGL_OPENGL_API)) return nullptr;
    for (const EGLint minor_version : gl_minor_versions) {
        const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               minor_version,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
        EGLContext handle = egl().create_context(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (handle != EGL_NO_CONTEXT) return std::make_unique<EglContext>(display, handle);
    }
    return nullptr;
}

}  // namespace

GlFunction get_gl_function(const char* name) { return egl().address_of(name); }

std::vector<GlContextFactory> list_gpu_context_factories() {
    protect_mesa_cache();
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint device_count = 0;
    if (egl().devices != nullptr) egl().devices(devices.size(), devices.data(), &device_count);
    std::vector<GlContextFactory> factories;
    for (EGLDeviceEXT device : std::span(devices).first(device_count)) {
        const char* extensions = egl().device_string(device, EGL_EXTENSIONS);
        if (extensions != nullptr && std::string_view(extensions).find("device_software") != std::string::npos)
            continue;
        factories.emplace_back(
            [device] { return create_context_on(egl().display(EGL_PLATFORM_DEVICE_EXT, device, nullptr)); });
    }
    return factories;
}

std::unique_ptr<GlContext> create_fallback_context() {
    if (auto context = create_context_on(egl().display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        return context;
    throw Error(ErrorCode::gl_unavailable,
                "no driver offers OpenGL 4.1 through EGL; install one, or use the CPU engine");
}

}  // namespace fragplay::platform
