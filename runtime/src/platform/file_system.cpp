#include "platform/file_system.hpp"

#include <algorithm>
#include <array>

#include "fragplay/strings.hpp"

namespace fragplay::platform {

bool is_windows_device_name(std::string_view name) {
    constexpr std::array devices{"con", "conin$", "conout$", "prn", "aux", "nul"};
    constexpr std::array port_numbers{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    const std::string stem = lower_case(trim(name.substr(0, name.find('.'))));
    if (stem.starts_with("com") || stem.starts_with("lpt")) return std::ranges::count(port_numbers, stem.substr(3)) > 0;
    return std::ranges::count(devices, stem) > 0;
}

}  // namespace fragplay::platform
