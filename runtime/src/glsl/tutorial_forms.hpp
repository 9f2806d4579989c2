// What tutorials and GLSL ES 1.00 write that is a syntax error in 3.00. No valid shader is changed.
#pragma once

#include "glsl/token.hpp"

namespace fragplay::glsl {

/// `tokens` are preprocessed, and close with the end token.
void mend_tutorial_forms(Tokens& tokens);

}  // namespace fragplay::glsl
