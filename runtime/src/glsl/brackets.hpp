// Pairs brackets, and bounds how deep the syntax tree can get, since glslang walks it by recursion.
#pragma once

#include "glsl/source.hpp"

namespace fragplay::glsl {

/// For each opening bracket the index of its closing one, and for any other token its own.
using BracketEnds = std::vector<std::uint32_t>;

BracketEnds pair_brackets(const Source& source, const Tokens& tokens);

}  // namespace fragplay::glsl
