// Signals: Ctrl-C and requests to terminate.
#pragma once

#include <atomic>

namespace fragplay::player {

/// From the first call on, the first such signal raises this flag instead of ending the program.
const std::atomic<bool>& interrupt_flag();

/// While it exists, runs a callback on any thread when the flag is raised, to wake an event loop. One at a time.
class InterruptWatch {
public:
    explicit InterruptWatch(void (*on_interrupt)());
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch();
};

}  // namespace fragplay::player
