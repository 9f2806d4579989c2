// Which part of each function its callers should compute, because it is the same for all pixels. In a caller it often
// becomes frame-invariant, or leaves a loop.
#pragma once

#include <vector>

#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

struct HoistedNodes {
    /// They depend only on parameters that do not vary. Operands come before their users.
    Values nodes;
    /// Those of `nodes` that the rest of the function reads. They become its last parameters.
    Values parameters;
};

/// By function. `module` must be scheduled, and `varies` comes from `find_divergence`.
std::vector<HoistedNodes> find_hoisted_nodes(const Module& module, const std::vector<bool>& varies);

}  // namespace fragplay::cpu
