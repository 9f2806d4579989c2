// Stops a pass that has been cancelled or is making no progress.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "cpu/ir/ir.hpp"
#include "fragplay/engine.hpp"

namespace fragplay::cpu {

class Watchdog {
public:
    enum Verdict : Word { running, cancelled, timed_out };

    explicit Watchdog(const EngineOptions& options);
    ~Watchdog();

    /// Watches one pass while it lives.
    class Watch {
    public:
        explicit Watch(Watchdog& watchdog);
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;
        ~Watch();

    private:
        Watchdog& watchdog_;
    };

    /// A `Verdict`, for `KernelContext::stop`.
    const std::atomic<Word>& verdict() const { return verdict_; }
    std::chrono::duration<double> timeout() const { return timeout_; }

    /// Any thread, after every block. It rarely writes, so threads do not fight over the flag.
    void note_progress() {
        if (!progressed_.load(std::memory_order_relaxed)) progressed_.store(true, std::memory_order_relaxed);
    }

private:
    void patrol();

    std::chrono::duration<double> timeout_;
    const std::atomic<bool>* cancel_;
    std::atomic<Word> verdict_ = running;
    std::atomic<bool> progressed_ = false;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool watching_ = false;
    bool asleep_ = false;
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace fragplay::cpu
