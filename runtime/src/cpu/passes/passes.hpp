// The stages between translation and code generation, each in the file of its name.
#pragma once

#include <vector>

#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

/// Removes the statements, parameters, results and functions on which the entry's results do not depend.
void prune(Module& module);

/// Fills in each `Statement::prelude`. A node goes into the innermost region that holds all its users, but stays out of
/// loops that do not change it. Fixed nodes are placed nowhere. The module must be pruned.
void schedule(Module& module);

struct OptimiseOptions {
    bool fuse = true;
    /// What a loop computes from its turn alone is worked out once a frame, and read from tables. Its turns can then no
    /// longer be counted, so this is for the last round.
    bool tabulate = false;
};

/// Builds a scheduled module again, inlining calls, hoisting uniform work out of them and unrolling loops.
Module optimise(Module source, const OptimiseOptions& options);

/// Returns, by value, whether it may differ between pixels that run together. Fills in `Statement::divergent`.
std::vector<bool> find_divergence(Module& module);

}  // namespace fragplay::cpu
