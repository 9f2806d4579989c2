// A pixel's trace, folded into the loops and calls that it went through.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "fragplay/inspection.hpp"

namespace fragplay::player {

struct TraceNode {
    /// A loop's children are its turns.
    enum class Kind { step, call, loop, turn };

    Kind kind = Kind::call;
    /// The indices of the first and the last step that it covers.
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<TraceNode> children;
};

/// Its children are what the entry point did. The globals that were set before it come first, as a call with no name.
TraceNode outline(const Trace& trace);

/// For each turn of `loop`, the last step that gives a value to the same variable at the same line as `like`, if any.
std::vector<const TraceStep*> values_by_turn(const Trace& trace, const TraceNode& loop, const TraceStep& like);

}  // namespace fragplay::player
