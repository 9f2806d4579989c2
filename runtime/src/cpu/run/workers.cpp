#include "cpu/run/workers.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace fragplay::cpu {

namespace {

constexpr int min_task_texels = 8192;

}  // namespace

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    const int cores = tbb::this_task_arena::max_concurrency();
    arena_ = std::make_unique<Arena>(threads > 0 ? std::min(threads, cores) : cores);
}

Workers::~Workers() = default;

int Workers::count() const { return arena_->max_concurrency(); }

void Workers::run(const std::function<void()>& job) { arena_->execute(job); }

void on_each_worker(int most, const std::function<void()>& work) {
    const int count = std::min(most, tbb::this_task_arena::max_concurrency());
    tbb::parallel_for(
        0, count, [&](int /*worker*/) { work(); }, tbb::simple_partitioner());
}

void for_each_row(int rows, int row_length, const std::function<void(int)>& work) {
    const tbb::blocked_range<int> all(0, rows, 1 + min_task_texels / row_length);
    tbb::parallel_for(all, [&](const tbb::blocked_range<int>& some) {
        for (int row = some.begin(); row < some.end(); ++row) work(row);
    });
}

}  // namespace fragplay::cpu
