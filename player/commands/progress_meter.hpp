// A recording's progress on standard error: a bar on a terminal, and a plain line now and then elsewhere.
#pragma once

#include <chrono>
#include <optional>

#include "fragplay/record.hpp"

namespace fragplay::player {

class ProgressMeter {
public:
    ProgressMeter() = default;
    ProgressMeter(const ProgressMeter&) = delete;
    ProgressMeter& operator=(const ProgressMeter&) = delete;
    ~ProgressMeter() { erase_bar(); }

    void update(const RecordProgress& progress);

private:
    using Time = std::chrono::steady_clock::time_point;

    void erase_bar();

    Time created_ = std::chrono::steady_clock::now();
    std::optional<Time> shown_;
    bool has_bar_ = false;
    /// The first report of this stage, from which its rate is measured.
    std::optional<RecordProgress> first_;
    Time first_time_;
};

}  // namespace fragplay::player
