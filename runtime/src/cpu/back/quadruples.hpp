// Reading four words for each pixel: a float texel, or the bytes around a bilinear lookup.
#pragma once

#include "cpu/back/instructions.hpp"

namespace fragplay::cpu {

/// The four words from `stride * index` on, for each lane if `is_wide`. The stride is 2 or 4.
Registers gather_quadruples(const Instructions& code, Register base, Register index, bool is_wide, unsigned stride);

/// The same for `Op::filtered_texel`. `row_length` is a scalar that counts texels.
Registers filter_texels(const Instructions& code, Register base, Register row_length, Register index, bool is_wide,
                        Register weight_x, Register weight_y);

}  // namespace fragplay::cpu
