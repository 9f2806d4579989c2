// Taking turns with other processes and threads.
#pragma once

#include <filesystem>

#include "platform/file_system.hpp"

namespace fragplay::platform {

/// Held until it is destroyed, or the process ends.
class FileLock {
public:
    /// Creates the file and its folders, without taking the lock. Throws `Error`.
    explicit FileLock(const std::filesystem::path& path);

    /// False while another holds it. On a file system without locks it always succeeds.
    bool try_lock();

private:
    File file_;
};

}  // namespace fragplay::platform
