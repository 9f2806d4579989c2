// Random numbers that are the same on every machine.
#pragma once

#include <cstdint>

namespace fragplay::media {

/// The value at `index` of the sequence that `seed` names: SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint32_t random_at(std::uint32_t seed, std::uint32_t index) {
    std::uint64_t bits = (std::uint64_t{seed} << 32U | index) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return static_cast<std::uint32_t>((bits ^ bits >> 31U) >> 32U);
}

}  // namespace fragplay::media
