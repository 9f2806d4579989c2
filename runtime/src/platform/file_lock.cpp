#include "platform/file_lock.hpp"

#include <fmt/core.h>

#include "fragplay/error.hpp"

namespace fragplay::platform {

FileLock::FileLock(const std::filesystem::path& path) : file_(nullptr, std::fclose) {
    std::error_code cause;
    std::filesystem::create_directories(path.parent_path(), cause);
    if (!cause) file_ = open_file(path, FileMode::open_or_create, cause);
    if (cause) throw Error(fmt::format("cannot write {}: {}", path.string(), cause.message()));
}

bool FileLock::try_lock() { return try_lock_file(file_.get()); }

}  // namespace fragplay::platform
