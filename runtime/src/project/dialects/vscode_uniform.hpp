// The VS Code extension's `#iUniform TYPE NAME [= VALUE] [in { MIN, MAX }] [step STEP]`.
#pragma once

#include <string>

#include "project/directives.hpp"

namespace fragplay {

struct CustomUniform {
    std::string name;
    /// Declares it as a tunable.
    CodeChunk declaration;
};

CustomUniform parse_custom_uniform(const Directive& directive);

}  // namespace fragplay
