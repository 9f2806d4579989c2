// Calendar dates in the user's time zone, from the year 1700 on. Any thread.
#pragma once

#include <ctime>

namespace fragplay::platform {

std::tm to_local_time(std::time_t seconds);
std::time_t from_local_time(std::tm local);

}  // namespace fragplay::platform
