// List scheduling of one basic block, in which each varying node is computed once for each register of the pixel block.
#pragma once

#include <vector>

#include "cpu/back/target.hpp"
#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

struct NodeInstance {
    Value value = no_value;
    /// Which of the registers that hold the value. It is 0 for a value that does not vary.
    int register_index = 0;

    bool operator==(const NodeInstance&) const = default;
};

/// Returns every instance of `nodes`, each after the instances of its operands. `nodes` must have operands before
/// users.
std::vector<NodeInstance> order_instructions(const Module& module, const std::vector<bool>& varies, const Values& nodes,
                                             const Target& target);

}  // namespace fragplay::cpu
