// Shaders made from a seed. Their arithmetic is exact, so every correct engine draws the same bits. They read
// bytes from iChannel0, which must be at least 8x8.
#pragma once

#include <string>

namespace fragplay {

std::string random_program(unsigned seed);

}  // namespace fragplay
