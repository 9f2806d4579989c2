// GLSL's built-in functions, by the formulas of the GLSL ES 3.00 specification (chapter 8).
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include "cpu/ir/expression.hpp"

namespace fragplay::cpu {

/// Throws `Error` for a function that GLSL ES 3.00 lacks. `modf`, which writes through a pointer, is not here.
Exprs builtin(GLSLstd450 function, const std::vector<Exprs>& arguments);

}  // namespace fragplay::cpu
