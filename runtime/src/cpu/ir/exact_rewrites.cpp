#include "cpu/ir/exact_rewrites.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace fragplay::cpu {

namespace {

constexpr int significand_bits = std::numeric_limits<float>::digits;
constexpr std::int64_t min_significand = std::int64_t{1} << (significand_bits - 1);

// See Brisebarre, Muller and Raina, "Accelerating correctly rounded floating-point division when the divisor is known
// in advance" (2004). The sum's relative error is below 2^-46. So with significands X and Y, it can round wrongly only
// if X 2^shift is within 8 of a multiple of Y. Those few X are solved for, and tried.
bool is_correctly_rounded(float divisor, SplitReciprocal reciprocal) {
    constexpr int max_distance = 8;
    const std::uint32_t significand = (std::bit_cast<std::uint32_t>(divisor) & (min_significand - 1)) | min_significand;
    const int zero_count = std::countr_zero(significand);
    const std::int64_t modulus = significand >> zero_count;
    for (int distance = -(max_distance >> zero_count); distance <= max_distance >> zero_count; ++distance) {
        std::int64_t residue = distance + modulus;
        for (int shift = zero_count + 1; distance != 0 && shift <= significand_bits + 1; ++shift) {
            residue = (residue % 2 == 0 ? residue : residue + modulus) / 2;
            for (auto next = residue; shift >= significand_bits && next < 2 * min_significand; next += modulus) {
                const auto x = static_cast<float>(next);
                if (std::fma(x, reciprocal.high, x * reciprocal.low) != x / divisor) return false;
            }
        }
    }
    return true;
}

}  // namespace

std::optional<SplitReciprocal> split_reciprocal(float divisor) {
    if (!(std::abs(divisor) >= 0x1p-20F && std::abs(divisor) <= 0x1p20F)) return {};
    // Both parts have one sign, so that an infinite dividend does not give NaN.
    auto high = 1 / divisor;
    if (std::fma(high, divisor, -1.0F) > 0) high = std::nextafter(high, 0.0F);
    const SplitReciprocal reciprocal{high, std::fma(-high, divisor, 1.0F) / divisor};
    if (reciprocal.low == 0 || !is_correctly_rounded(divisor, reciprocal)) return {};
    return reciprocal;
}

std::optional<float> find_smallest_square(float root) {
    if (!(root >= 0x1p-60F && root <= 0x1p60F)) return {};
    float square = root * root;
    while (std::sqrt(square) >= root) square = std::nextafter(square, 0.0F);
    while (std::sqrt(square) < root) square = std::nextafter(square, std::numeric_limits<float>::infinity());
    return square;
}

}  // namespace fragplay::cpu
