// OpenGL core contexts with no visible window: EGL's on Linux, WGL's on Windows.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace fragplay::platform {

/// The minor versions of OpenGL 4 to request, in order. NVIDIA's driver provides exactly the requested version.
inline constexpr std::array gl_minor_versions{5, 1};

/// Any thread may make it current, one at a time.
class GlContext {
public:
    virtual ~GlContext() = default;

    /// False if the calling thread has a context of another API.
    virtual bool make_current() = 0;
    /// Leaves the calling thread with no current context.
    virtual void release() = 0;
};

using GlFunction = void (*)();
/// A context must be current.
GlFunction get_gl_function(const char* name);

/// Returns null if its driver has no OpenGL 4.1.
using GlContextFactory = std::function<std::unique_ptr<GlContext>()>;

/// One for each device that may be a GPU, in a stable order. Throws `Error` if the system has no GL library.
std::vector<GlContextFactory> list_gpu_context_factories();
/// On the system's default driver, which may be a software one. Throws `Error` if it has no OpenGL 4.1.
std::unique_ptr<GlContext> create_fallback_context();

}  // namespace fragplay::platform
