// The desktop's window, its events and its OpenGL contexts.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fragplay/engine.hpp"
#include "fragplay/texels.hpp"
#include "window/system/context_pool.hpp"

struct GLFWwindow;

namespace fragplay::player {

/// Keys, buttons, actions and modifiers are GLFW's. Positions are device pixels from the top left.
namespace event {
struct Key {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
};
struct Character {
    unsigned code_point = 0;
};
struct Move {
    /// Nothing when the pointer has left the window.
    std::optional<std::pair<float, float>> position;
};
struct Button {
    int button = 0;
    bool down = false;
    int modifiers = 0;
};
struct Scroll {
    double x = 0;
    double y = 0;
};
struct Drop {
    std::vector<std::string> paths;
};
/// The window was resized or uncovered.
struct Expose {};
}  // namespace event

using Event =
    std::variant<event::Key, event::Character, event::Move, event::Button, event::Scroll, event::Drop, event::Expose>;

/// An OpenGL context for another thread, which shares its textures with the window's.
struct SharedContext {
    GLFWwindow* handle = nullptr;
    GlLoader loader = nullptr;
    /// For the threads that compile.
    std::shared_ptr<ContextPool> compile_contexts;

    void make_current() const;
    static void release();
};

struct WindowOptions {
    /// In device pixels; by default 1280x720 at the desktop's scale.
    std::optional<Size> size;
    /// The interface's scale; by default the desktop's.
    std::optional<float> scale;
    bool full_screen = false;
};

/// It belongs to the main thread, where its context is current. One at a time.
class Window {
public:
    /// Throws `Error` when there is no display, or no OpenGL 4.1.
    explicit Window(const WindowOptions& options);

    GLFWwindow* handle() const { return window_.get(); }
    SharedContext shared_context() const;
    /// Fills `SharedContext::compile_contexts`, which only the GL engine needs, unless it is filled already.
    void create_compile_contexts();

    /// Sleeps until there is an event, `wake` is called or the time is up.
    void wait(std::optional<double> seconds);
    /// Any thread.
    static void wake();
    std::deque<Event>& events() { return events_; }
    void swap_buffers();

    /// In device pixels.
    Size size() const;
    float scale() const;
    double refresh_rate() const { return refresh_rate_; }
    bool hidden() const;
    bool closing() const;
    void close();
    void hide();

    bool full_screen() const;
    void set_full_screen(bool full_screen);
    void set_title(const std::string& title);
    std::string clipboard() const;
    void set_clipboard(const std::string& text);

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();

        std::shared_ptr<ContextPool> compile_contexts = std::make_shared<ContextPool>();
    };
    struct Placement {
        int x = 0;
        int y = 0;
        Size size;
    };
    using Handle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

    static Handle create(Size size, GLFWwindow* share);
    void listen();
    void read_refresh_rate();

    Library library_;
    Handle window_;
    Handle shared_;
    bool has_compile_contexts_ = false;
    std::optional<float> scale_;
    std::deque<Event> events_;
    Placement windowed_;
    double refresh_rate_ = 60;
    std::string title_;
};

}  // namespace fragplay::player
