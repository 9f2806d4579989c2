// The C runtime accepts only the years 1970 to 3000. Earlier dates are moved by one cycle of the Gregorian calendar.
#include "platform/local_time.hpp"

namespace fragplay::platform {
namespace {

constexpr int cycle_years = 400;
constexpr std::time_t day_seconds = 24 * 60 * 60;
constexpr std::time_t cycle_seconds = 146'097 * day_seconds;

}  // namespace

std::tm to_local_time(std::time_t seconds) {
    const int cycle_count = seconds < day_seconds ? 1 : 0;
    seconds += cycle_count * cycle_seconds;
    std::tm local{};
    localtime_s(&local, &seconds);
    local.tm_year -= cycle_count * cycle_years;
    return local;
}

std::time_t from_local_time(std::tm local) {
    const int cycle_count = local.tm_year + 1900 <= 1970 ? 1 : 0;
    local.tm_year += cycle_count * cycle_years;
    return std::mktime(&local) - cycle_count * cycle_seconds;
}

}  // namespace fragplay::platform
