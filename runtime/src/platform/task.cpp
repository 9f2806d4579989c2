#include "platform/task.hpp"

#include <system_error>

#include "platform/system.hpp"

namespace fragplay::platform {

void start_detached_thread(std::function<void()> work, std::size_t stack_bytes) {
    using Work = std::function<void()>;
    constexpr std::size_t stack_granularity = std::size_t{1} << 20;
    auto argument = std::make_unique<Work>(std::move(work));
    const int status = start_native_thread(argument.get(), (stack_bytes / stack_granularity + 1) * stack_granularity);
    if (status != 0) {
        throw Error(fmt::format("cannot start a thread with a {} MiB stack: {}", stack_bytes >> 20,
                                std::generic_category().message(status)));
    }
    [[maybe_unused]] const Work* owned_by_thread = argument.release();
}

bool wait_within_limits(const std::function<bool(std::chrono::nanoseconds)>& wait_briefly, const WaitLimits& limits) {
    constexpr std::chrono::milliseconds poll_interval(20);
    const auto start = std::chrono::steady_clock::now();
    while (!wait_briefly(poll_interval)) {
        if (limits.cancel != nullptr && *limits.cancel) throw Cancelled();
        if (std::chrono::steady_clock::now() - start >= limits.timeout) return false;
    }
    return true;
}

}  // namespace fragplay::platform
