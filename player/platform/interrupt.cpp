#include "cli/interrupt.hpp"

#include <chrono>
#include <mutex>

#include "platform/process.hpp"

namespace fragplay::player {
namespace {

std::atomic<bool> interrupted = false;
std::mutex interrupt_callback_mutex;
void (*interrupt_callback)() = nullptr;

/// `timeout`, GNU parallel and a closing terminal send one request several times, so only a later signal is fatal.
bool handle_interrupt() {
    static const auto first_signal_time = std::chrono::steady_clock::now();
    if (std::chrono::steady_clock::now() - first_signal_time > std::chrono::seconds(1)) return false;
    const std::lock_guard lock(interrupt_callback_mutex);
    if (!interrupted.exchange(true) && interrupt_callback != nullptr) interrupt_callback();
    return true;
}

}  // namespace

const std::atomic<bool>& interrupt_flag() {
    static std::once_flag started;
    std::call_once(started, listen_for_interrupts, handle_interrupt);
    return interrupted;
}

InterruptWatch::InterruptWatch(void (*on_interrupt)()) {
    const std::lock_guard lock(interrupt_callback_mutex);
    interrupt_callback = on_interrupt;
    if (interrupt_flag()) on_interrupt();
}

InterruptWatch::~InterruptWatch() {
    const std::lock_guard lock(interrupt_callback_mutex);
    interrupt_callback = nullptr;
}

}  // namespace fragplay::player
