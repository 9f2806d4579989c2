// glslang's errors, reworded for the author.
#pragma once

#include <string>

#include "glsl/outline.hpp"

namespace fragplay::glsl {

struct Complaint {
    /// An index into the outline's tokens.
    std::size_t token = 0;
    std::string message;
};

Complaint reword(const Source& source, const Outline& outline, const Pass& pass, Complaint complaint);

}  // namespace fragplay::glsl
