#include "window/system/threads.hpp"

namespace fragplay::player {

Worker::Worker(int thread_count) {
    for (int n = 0; n < thread_count; ++n) threads_.emplace_back([this] { run(); });
}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Worker::post(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    posted_.notify_one();
}

void Worker::run() {
    while (true) {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
        if (tasks_.empty()) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }
}

void Mailbox::post(Task task) {
    {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    wake_();
}

void Mailbox::post_failure(std::exception_ptr failure) {
    post([failure = std::move(failure)] { std::rethrow_exception(failure); });
}

Task Mailbox::take() {
    const std::lock_guard lock(mutex_);
    if (tasks_.empty()) return {};
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
}

}  // namespace fragplay::player
