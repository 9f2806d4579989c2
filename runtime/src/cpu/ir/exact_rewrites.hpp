// Constants with which a division or a square root can be replaced by cheaper operations that have the same result.
#pragma once

#include <optional>

namespace fragplay::cpu {

/// `fma(x, high, x * low)` is the correctly rounded quotient, unless that is below 2^-100 in magnitude.
struct SplitReciprocal {
    float high = 0;
    float low = 0;
};

/// Nothing if `divisor` has no such reciprocal.
std::optional<SplitReciprocal> split_reciprocal(float divisor);

/// The smallest float whose rounded square root is at least `root`. Nothing unless that is far from 0 and infinity.
std::optional<float> find_smallest_square(float root);

}  // namespace fragplay::cpu
