// Reading files within limits, and writing them whole or not at all. Failures throw `Error` and name the path.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "fragplay/export.hpp"

namespace fragplay {

/// Refuses a folder, and anything longer than `max_bytes`.
FRAGPLAY_API std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// A file that takes its name only when it is complete. Until then an existing file stays as it was, and
/// destroying this object leaves nothing behind. Missing folders are created.
class FRAGPLAY_API PendingFile {
public:
    explicit PendingFile(std::filesystem::path destination);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    const std::filesystem::path& destination() const { return destination_; }
    /// Where the contents are meanwhile, for a library or program that writes by name. It has the same extension.
    const std::filesystem::path& temporary_path() const { return temporary_; }
    void write(std::string_view bytes);
    /// Lets another program read what has been written.
    void flush();
    /// Ends all writing through this object. Windows requires it before another writer gets exclusive access.
    void close();
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    bool committed_ = false;
};

FRAGPLAY_API void write_file(const std::filesystem::path& path, std::string_view bytes);

/// fragplay's own directories: under `XDG_CACHE_HOME` and `XDG_STATE_HOME`, else where the system keeps such files.
/// They may not exist yet.
FRAGPLAY_API std::filesystem::path cache_folder();
FRAGPLAY_API std::filesystem::path state_folder();

/// The first file of this name in an absolute directory of `PATH`; the working directory is never searched.
FRAGPLAY_API std::optional<std::filesystem::path> find_on_path(std::string_view file_name);

}  // namespace fragplay
