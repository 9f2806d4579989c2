// Sharing work among an engine's threads.
#pragma once

#include <functional>
#include <memory>

namespace fragplay::cpu {

class Workers {
public:
    /// 0 is one thread for each core.
    explicit Workers(int threads);
    ~Workers();

    int count() const;
    /// Runs `job` on the calling thread. The loops below that it starts use these workers.
    void run(const std::function<void()>& job);

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

/// Calls `work` on every thread that is free to help, each of which takes tasks until there are none left.
void on_each_worker(int most, const std::function<void()>& work);
/// For light work: `row_length` tells how many rows are worth handing to another thread.
void for_each_row(int rows, int row_length, const std::function<void(int row)>& work);

}  // namespace fragplay::cpu
