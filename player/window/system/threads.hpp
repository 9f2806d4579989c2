// Passing work between the interface's thread and the others.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fragplay::player {

using Task = std::function<void()>;

/// Seconds on a steady clock.
inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Threads that start tasks, which must not throw, in the order posted. Destroying it waits for all of them.
class Worker {
public:
    explicit Worker(int thread_count = 1);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void post(Task task);

private:
    void run();

    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<Task> tasks_;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

/// Tasks that any thread leaves for the interface's thread.
class Mailbox {
public:
    /// `wake` rouses the interface's thread.
    explicit Mailbox(Task wake) : wake_(std::move(wake)) {}

    void post(Task task);
    /// Has it thrown on the interface's thread, which shows it.
    void post_failure(std::exception_ptr failure);
    /// The oldest task, or an empty one.
    Task take();

private:
    Task wake_;
    std::mutex mutex_;
    std::deque<Task> tasks_;
};

}  // namespace fragplay::player
