#include "platform/local_time.hpp"

namespace fragplay::platform {

std::tm to_local_time(std::time_t seconds) {
    std::tm local{};
    localtime_r(&seconds, &local);
    return local;
}

std::time_t from_local_time(std::tm local) { return std::mktime(&local); }

}  // namespace fragplay::platform
