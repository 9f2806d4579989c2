// What code would cost and how often a loop runs, for deciding what to inline and unroll.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_set>

#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

/// Of a call that passes and returns `value_count` values in all.
std::int64_t get_call_size(std::size_t value_count);

class Estimator {
public:
    /// The module must be scheduled.
    explicit Estimator(const Module& module);

    /// Of a function's code, with the calls that are always inlined.
    std::int64_t size(Word function) const { return sizes_[function]; }
    /// Whatever its arguments are: it has one caller, or its copies add little.
    bool is_always_inlined(Word function) const;
    /// The size of a region, without what is fixed for a frame once the values in `fixed` are.
    std::int64_t size(const Region& region, std::unordered_set<Value>& fixed) const;

    /// How many whole turns a loop takes at most, if that is known and within `limit`. `outside` gives the bits of
    /// those values from outside the loop that are constant.
    std::optional<int> count_turns(const Statement& loop, int limit,
                                   const std::function<std::optional<Word>(Value)>& outside) const;

private:
    const Module& module_;
    std::vector<std::int64_t> sizes_;
    std::vector<std::int64_t> callers_;
    std::vector<bool> is_called_in_loop_;
};

}  // namespace fragplay::cpu
