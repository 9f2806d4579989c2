// Converting text with the system's converter.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fragplay::platform {

/// `bytes` start with a byte order mark, which is dropped. Empty if they are malformed.
std::optional<std::string> utf16_to_utf8(std::string_view bytes);

/// The number of bytes before the first one that is not valid UTF-8.
std::size_t get_utf8_prefix_size(std::string_view bytes);

/// UTF-8 stays as it is, and any other byte is taken for Latin-1.
std::string as_utf8(std::string bytes);

}  // namespace fragplay::platform
