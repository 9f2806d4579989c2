#include "window/system/window.hpp"

#include <glad/gl.h>
// glad comes first.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <span>
#include <utility>

#include "fragplay/error.hpp"
#include "platform/conventions.hpp"

namespace fragplay::player {
namespace {

constexpr Size usual_size{1280, 720};
/// One for the newest compile; the rest for cancelled ones that the driver has not finished.
constexpr int compile_context_count = 4;

/// Windows waits only for a message that nothing has peeked at, so the message alone can be missed.
std::atomic<bool> is_wake_pending = false;

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Size default_size(std::optional<float> chosen_scale) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return usual_size;
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    Size room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    scale = std::min(
        {chosen_scale.value_or(scale), 0.95F * room.width / usual_size.width, 0.95F * room.height / usual_size.height});
    return scale > 0 ? Size{static_cast<int>(usual_size.width * scale), static_cast<int>(usual_size.height * scale)}
                     : usual_size;
}

/// The one that holds the middle of the window.
GLFWmonitor* monitor_of(GLFWwindow* window) {
    int x = 0;
    int y = 0;
    Size size;
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &size.width, &size.height);
    x += size.width / 2;
    y += size.height / 2;
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void report(GLFWwindow* window, Event event) { owner(window).events().push_back(std::move(event)); }

void report_position(GLFWwindow* window, double x, double y) {
    // Some desktops count the pointer in larger units than the pixels.
    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    const double density = width > 0 ? static_cast<double>(owner(window).size().width) / width : 1;
    report(window, event::Move{std::pair(static_cast<float>(x * density), static_cast<float>(y * density))});
}

void report_crossing(GLFWwindow* window, int entered) {
    if (entered == 0) return report(window, event::Move{});
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    report_position(window, x, y);
}

}  // namespace

void SharedContext::make_current() const { glfwMakeContextCurrent(handle); }

void SharedContext::release() { glfwMakeContextCurrent(nullptr); }

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw Error("cannot open a window (" + last_glfw_error() + "); `fragplay render` needs no display");
    }
}

Window::Library::~Library() {
    // Terminating would destroy the context of an abandoned compile that is still inside the driver.
    if (compile_contexts->close()) glfwTerminate();
}

Window::Handle Window::create(Size size, GLFWwindow* share) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    for (const int unused : {GLFW_ALPHA_BITS, GLFW_DEPTH_BITS, GLFW_STENCIL_BITS}) glfwWindowHint(unused, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // A talk goes on while the speaker types on another screen.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    const char* name = share == nullptr ? "fragplay" : "playback";
    Handle window(nullptr, glfwDestroyWindow);
    // The GL engine's compute pipeline needs the later version.
    for (const int minor_version : {5, 1}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor_version);
        if (!window) window.reset(glfwCreateWindow(size.width, size.height, name, nullptr, share));
    }
    if (!window) {
        throw Error("cannot open a window with OpenGL 4.1 (" + last_glfw_error() + "). " + get_gl_driver_advice());
    }
    return window;
}

Window::Window(const WindowOptions& options)
    : window_(create(options.size ? *options.size : default_size(options.scale), nullptr)),
      shared_(create({1, 1}, window_.get())),
      scale_(options.scale) {
    if (!can_share_busy_contexts()) create_compile_contexts();
    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) == 0) throw Error("cannot load OpenGL's functions");
    glfwSwapInterval(1);
    listen();
    glfwShowWindow(handle());
    read_refresh_rate();
    set_full_screen(options.full_screen);
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        report(window, event::Key{key, scancode, action, modifiers});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code) { report(window, event::Character{code}); });
    glfwSetCursorPosCallback(handle(), report_position);
    glfwSetCursorEnterCallback(handle(), report_crossing);
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
        report(window, event::Button{button, action == GLFW_PRESS, modifiers});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
        report(window, event::Scroll{x, y});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        report(window, event::Drop{{paths, paths + count}});
    });
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { report(window, event::Expose{}); });
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int, int) { report(window, event::Expose{}); });
    glfwSetWindowContentScaleCallback(handle(),
                                      [](GLFWwindow* window, float, float) { report(window, event::Expose{}); });
    glfwSetWindowPosCallback(handle(), [](GLFWwindow* window, int, int) { owner(window).read_refresh_rate(); });
}

void Window::read_refresh_rate() {
    GLFWmonitor* monitor = monitor_of(handle());
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    refresh_rate_ = mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60;
}

SharedContext Window::shared_context() const { return {shared_.get(), glfwGetProcAddress, library_.compile_contexts}; }

void Window::create_compile_contexts() {
    if (std::exchange(has_compile_contexts_, true)) return;
    for (int count = 0; count < compile_context_count; ++count) {
        library_.compile_contexts->add(create({1, 1}, handle()).release());
    }
}

void Window::wait(std::optional<double> seconds) {
    if (is_wake_pending.exchange(false) || !events_.empty() || (seconds && *seconds <= 0)) {
        glfwPollEvents();
    } else if (seconds) {
        glfwWaitEventsTimeout(*seconds);
    } else {
        glfwWaitEvents();
    }
}

void Window::wake() {
    is_wake_pending = true;
    glfwPostEmptyEvent();
}

void Window::swap_buffers() { glfwSwapBuffers(handle()); }

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(handle(), &size.width, &size.height);
    return size;
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale_.value_or(scale);
}

bool Window::hidden() const {
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || glfwGetWindowAttrib(handle(), GLFW_VISIBLE) == 0;
}

bool Window::closing() const { return glfwWindowShouldClose(handle()) != 0; }

void Window::close() { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }

void Window::hide() { glfwHideWindow(handle()); }

bool Window::full_screen() const { return glfwGetWindowMonitor(handle()) != nullptr; }

void Window::set_full_screen(bool full_screen) {
    if (full_screen == this->full_screen()) return;
    if (!full_screen) {
        const auto [x, y, size] = windowed_;
        return glfwSetWindowMonitor(handle(), nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
    }
    GLFWmonitor* monitor = monitor_of(handle());
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    glfwGetWindowPos(handle(), &windowed_.x, &windowed_.y);
    glfwGetWindowSize(handle(), &windowed_.size.width, &windowed_.size.height);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle(), title.c_str());
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle());
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }

}  // namespace fragplay::player
