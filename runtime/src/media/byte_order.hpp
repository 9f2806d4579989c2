// Whole numbers in file headers.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace fragplay::media {

/// The unsigned number of `size` bytes at `offset`; 0 if it does not lie within `bytes`.
constexpr std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size,
                                  std::endian order = std::endian::little) {
    if (offset > bytes.size() || size > bytes.size() - offset) return 0;
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const char byte = bytes[offset + (order == std::endian::big ? i : size - 1 - i)];
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

}  // namespace fragplay::media
