// Rewrites that keep a module clear of SPIRV-Cross's faults.
#pragma once

#include "spirv/module.hpp"

namespace fragplay::spirv {

/// When SPIRV-Cross gives up on writing a loop as a `for`, that attempt skips the loop's continue block. At a call, it
/// then scans the callee's stores for a side effect, and throws on one whose pointer is made in that block. This starts
/// each such function with a store to an unused global, at which the scan stops.
void shield_continue_blocks(Module& module);

}  // namespace fragplay::spirv
