// SPIR-V's instructions that only compute, as scalar nodes.
#pragma once

#include <functional>

#include "cpu/front/spirv.hpp"
#include "cpu/library/sampling.hpp"

namespace fragplay::cpu {

struct OperationContext {
    const Spirv& spirv;
    Builder& builder;
    Samplers& samplers;
    /// The scalars of an operand.
    std::function<const Exprs&(Id)> value;
};

/// Throws `Error` for an instruction that GLSL ES 3.00 has no use for.
Exprs translate_operation(const Instruction& instruction, const OperationContext& context);

}  // namespace fragplay::cpu
