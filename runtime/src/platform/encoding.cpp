#include "platform/encoding.hpp"

#include <algorithm>

namespace fragplay::platform {

std::string as_utf8(std::string bytes) {
    if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80U; })) return bytes;
    std::string text;
    text.reserve(bytes.size());
    for (std::string_view rest = bytes;;) {
        const std::size_t valid_size = get_utf8_prefix_size(rest);
        text += rest.substr(0, valid_size);
        if (valid_size == rest.size()) return text;
        const auto latin = static_cast<unsigned char>(rest[valid_size]);
        text += {static_cast<char>(0xC0U | latin >> 6U), static_cast<char>(0x80U | (latin & 0x3FU))};
        rest.remove_prefix(valid_size + 1);
    }
}

}  // namespace fragplay::platform
