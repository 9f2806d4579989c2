#include <windows.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "platform/encoding.hpp"

namespace fragplay::platform {

std::optional<std::string> utf16_to_utf8(std::string_view bytes) {
    if (bytes.size() % 2 != 0) return std::nullopt;
    if (bytes.size() <= 2) return "";
    std::wstring units(bytes.size() / 2 - 1, 0);
    std::memcpy(units.data(), bytes.data() + 2, bytes.size() - 2);
    if (bytes.starts_with("\xFE\xFF")) std::ranges::transform(units, units.begin(), _byteswap_ushort);
    constexpr std::size_t max_bytes_per_unit = 3;
    std::string text(units.size() * max_bytes_per_unit, 0);
    text.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(), units.size(), text.data(), text.size(),
                                    nullptr, nullptr));
    return text.empty() ? std::nullopt : std::optional(text);
}

std::size_t get_utf8_prefix_size(std::string_view bytes) {
    std::size_t size = 0;
    // MultiByteToWideChar does not report where it failed, so it gets one character at a time.
    while (size < bytes.size()) {
        const int length = std::countl_one(static_cast<unsigned char>(bytes[size]));
        const std::string_view character = bytes.substr(size, std::max(length, 1));
        if (length > 0 &&
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, character.data(), character.size(), nullptr, 0) == 0) {
            break;
        }
        size += character.size();
    }
    return size;
}

}  // namespace fragplay::platform
