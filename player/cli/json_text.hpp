// Text inside the JSON that commands print.
#pragma once

#include <string>
#include <string_view>

namespace fragplay::player {

/// A JSON string, quotes included, in ASCII. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace fragplay::player
