// GLFW is not used for this: it belongs to the host's main thread, and initialising it changes a system setting.
#include <windows.h>

#include <future>
#include <thread>

#include "fragplay/error.hpp"
#include "platform/gl_context.hpp"

namespace fragplay::platform {
namespace {

HDC create_hidden_surface() {
    const WNDCLASSW window_class{.style = CS_OWNDC,
                                 .lpfnWndProc = DefWindowProcW,
                                 .hInstance = GetModuleHandleW(nullptr),
                                 .lpszClassName = L"fragplay hidden surface"};
    RegisterClassW(&window_class);
    const HWND window = CreateWindowW(window_class.lpszClassName, L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0,
                                      0, 1, 1, nullptr, nullptr, window_class.hInstance, nullptr);
    if (window == nullptr) return nullptr;
    const HDC surface = GetDC(window);
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    return SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) ? surface : nullptr;
}

/// Windows waits for every top-level window to answer a broadcast, so this one has a thread that always does.
void run_hidden_window(std::promise<HDC> surface) {
    surface.set_value(create_hidden_surface());
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

/// All contexts share it, and it lasts until the process ends. Null if there is no desktop.
HDC get_hidden_surface() {
    static const HDC surface = [] {
        std::promise<HDC> promise;
        std::future<HDC> result = promise.get_future();
        std::thread(run_hidden_window, std::move(promise)).detach();
        return result.get();
    }();
    return surface;
}

class WglContext final : public GlContext {
public:
    explicit WglContext(HGLRC context) : context_(context) {}
    WglContext(const WglContext&) = delete;
    WglContext& operator=(const WglContext&) = delete;
    ~WglContext() override { wglDeleteContext(context_); }

    bool make_current() override {
        return wglGetCurrentContext() == context_ || wglMakeCurrent(get_hidden_surface(), context_);
    }
    void release() override { wglMakeCurrent(nullptr, nullptr); }

private:
    HGLRC context_;
};

std::unique_ptr<GlContext> create_core_context() {
    // From WGL_ARB_create_context, whose function is available only while a legacy context is current.
    using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
    enum Attribute { major_version = 0x2091, minor_version = 0x2092, profile_mask = 0x9126, core_profile = 1 };
    WglContext legacy_context(wglCreateContext(get_hidden_surface()));
    if (!legacy_context.make_current()) return nullptr;
    const auto create_context = reinterpret_cast<CreateContext>(get_gl_function("wglCreateContextAttribsARB"));
    if (create_context == nullptr) return nullptr;
    for (const int minor : gl_minor_versions) {
        const std::array<int, 7> attributes{major_version, 4, minor_version, minor, profile_mask, core_profile, 0};
        if (const HGLRC context = create_context(get_hidden_surface(), nullptr, attributes.data())) {
            return std::make_unique<WglContext>(context);
        }
    }
    return nullptr;
}

}  // namespace

GlFunction get_gl_function(const char* name) {
    // The library exports the functions of OpenGL 1.1, and the driver provides only the later ones.
    const FARPROC exported = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GlFunction>(exported != nullptr ? exported : wglGetProcAddress(name));
}

// WGL cannot select a GPU: Windows's graphics settings do.
std::vector<GlContextFactory> list_gpu_context_factories() { return {create_core_context}; }

std::unique_ptr<GlContext> create_fallback_context() {
    if (std::unique_ptr<GlContext> context = create_core_context()) return context;
    throw Error("no driver offers OpenGL 4.1; install the GPU vendor's driver");
}

}  // namespace fragplay::platform
