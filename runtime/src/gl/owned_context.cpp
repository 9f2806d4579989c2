// A context of our own, with no window.
#include "fragplay/error.hpp"
#include "gl/context.hpp"
#include "platform/gl_context.hpp"

namespace fragplay::gl {
namespace {

class OwnedContext final : public Context {
public:
    /// Makes it current.
    explicit OwnedContext(std::unique_ptr<platform::GlContext> native) : native_(std::move(native)) {
        if (!native_->make_current()) {
            throw Error("cannot use a GL context of its own on a thread that has another; set gl_loader to share it");
        }
        load_functions(platform::get_gl_function);
        apply_browser_settings();
    }
    ~OwnedContext() override {
        if (is_abandoned_) [[maybe_unused]]
            const platform::GlContext* left_to_system = native_.release();
    }

    void enter() override {
        if (is_lost_) return native_->release();  // Otherwise another engine's context could receive our calls.
        native_->make_current();
    }

    void abandon() override { is_abandoned_ = true; }
    bool is_lost() const override { return is_lost_; }

    void run_compiler(const std::function<void()>& calls, std::size_t stack_bytes, const platform::WaitLimits& limits,
                      std::string_view activity) override {
        native_->release();
        std::future<void> task = platform::start_task(
            [native = native_.get(), calls] {
                native->make_current();
                const std::unique_ptr<platform::GlContext, void (*)(platform::GlContext*)> release_at_exit(
                    native, [](platform::GlContext* current) { current->release(); });
                calls();
            },
            stack_bytes);
        try {
            platform::wait_for_task(task, limits, activity);
        } catch (const Error&) {
            is_lost_ = is_abandoned_ = true;
            throw;
        }
        native_->make_current();
        task.get();
    }

private:
    std::unique_ptr<platform::GlContext> native_;
    bool is_abandoned_ = false;
    bool is_lost_ = false;
};

}  // namespace

std::unique_ptr<Context> create_gpu_context(const std::function<bool(const Driver&)>& accept) {
    for (const platform::GlContextFactory& create_native : platform::list_gpu_context_factories()) {
        std::unique_ptr<platform::GlContext> native = create_native();
        if (!native) continue;
        auto context = std::make_unique<OwnedContext>(std::move(native));
        if (const Driver driver = query_driver(); !driver.is_software && accept(driver)) return context;
    }
    return nullptr;
}

std::unique_ptr<Context> create_default_context() {
    if (std::unique_ptr<Context> context = create_gpu_context([](const Driver&) { return true; })) return context;
    return std::make_unique<OwnedContext>(platform::create_fallback_context());
}

}  // namespace fragplay::gl
