// Where GL calls go.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "fragplay/engine.hpp"
#include "platform/task.hpp"

namespace fragplay::gl {

/// An OpenGL 4.1 core context, ours or the host's. This base class is one that is current and needs no set-up.
class Context {
public:
    virtual ~Context() = default;

    /// Makes the context ready for our calls: current, and with every setting that affects a draw at its default.
    virtual void enter() {}
    virtual void leave() {}
    /// A draw is stuck, and nothing may wait for it: the context is left for the system to free.
    virtual void abandon() {}

    /// Runs calls in which the driver may compile for long. A context of our own moves to a task for them, so that
    /// `limits` apply; if they end the wait, the context is lost. `calls` must own all that it uses.
    virtual void run_compiler(const std::function<void()>& calls, std::size_t /*stack_bytes*/,
                              const platform::WaitLimits& /*limits*/, std::string_view /*activity*/) {
        calls();
    }
    /// GL calls are then ignored.
    virtual bool is_lost() const { return false; }
};

/// All GL calls are made inside one of these. They may nest.
class ContextScope {
public:
    explicit ContextScope(Context& context) : context_(context) { context_.enter(); }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() { context_.leave(); }

private:
    Context& context_;
};

/// What the driver of a context is and can do.
struct Driver {
    std::string renderer;
    /// The vendor, and the GL version string, which includes the driver's own version.
    std::string version;
    bool is_software = false;
    bool is_llvmpipe = false;
    /// OpenGL 4.5, for compute shaders and persistently mapped buffers.
    bool has_compute = false;
    bool has_compute_derivatives = false;
    int max_size = 0;
};

/// Of the current context.
Driver query_driver();
/// `glGetIntegerv` for a parameter with one value.
int get_integer(unsigned name);

/// Offers each hardware GPU in a stable order, and returns a context on the first that `accept` takes, or null.
/// The context needs no window. Throws `Error` if the system has no GL library.
std::unique_ptr<Context> create_gpu_context(const std::function<bool(const Driver&)>& accept);
/// On the first hardware GPU, else on a software driver. Throws `Error`.
std::unique_ptr<Context> create_default_context();

/// The host's current context. Leaving it restores the host's state.
std::unique_ptr<Context> borrow_context(GlLoader loader);

/// Loads the GL functions, for the context that is current. Throws `Error` if it is older than 4.1.
void load_functions(GlLoader loader);

/// The settings that differ from GL's defaults on Shadertoy.
void apply_browser_settings();

}  // namespace fragplay::gl
