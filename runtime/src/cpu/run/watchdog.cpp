#include "cpu/run/watchdog.hpp"

namespace fragplay::cpu {

namespace {

constexpr std::chrono::milliseconds patrol_interval{20};

}  // namespace

Watchdog::Watchdog(const EngineOptions& options)
    : timeout_(options.timeout), cancel_(options.cancel), thread_([this] { patrol(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Watchdog::patrol() {
    using Clock = std::chrono::steady_clock;
    auto last_progress = Clock::now();
    for (std::unique_lock lock(mutex_); !closing_;) {
        const bool progressed = progressed_.exchange(false);
        if (progressed) last_progress = Clock::now();
        if (watching_ && cancel_ != nullptr && *cancel_) {
            verdict_ = cancelled;
        } else if (watching_ && Clock::now() - last_progress > timeout_) {
            verdict_ = timed_out;
        }
        // It sleeps once drawing has ceased, but not between the passes of a run: waking it would slow each of them.
        asleep_ = !watching_ && !progressed;
        if (asleep_) {
            wake_.wait(lock);
        } else {
            wake_.wait_for(lock, patrol_interval);
        }
    }
}

Watchdog::Watch::Watch(Watchdog& watchdog) : watchdog_(watchdog) {
    const std::lock_guard lock(watchdog_.mutex_);
    watchdog_.watching_ = true;
    watchdog_.progressed_ = true;
    watchdog_.verdict_ = watchdog_.cancel_ != nullptr && *watchdog_.cancel_ ? cancelled : running;
    if (watchdog_.asleep_) watchdog_.wake_.notify_one();
}

Watchdog::Watch::~Watch() {
    const std::lock_guard lock(watchdog_.mutex_);
    watchdog_.watching_ = false;
}

}  // namespace fragplay::cpu
