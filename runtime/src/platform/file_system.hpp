// File operations that the standard library lacks, or gets wrong on one system. Each system has its own source file.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace fragplay::platform {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class FileMode {
    read,
    /// Fails if the file exists.
    create,
    open_or_create,
};

/// Opens a binary file that no child inherits, and that others may still rename or delete. Null on `error`.
File open_file(const std::filesystem::path& path, FileMode mode, std::error_code& error);

/// Renames `source` over `destination` atomically.
std::error_code replace_file(const std::filesystem::path& source, const std::filesystem::path& destination);

/// Takes an exclusive lock until `file` is closed. False only while another holder has it.
bool try_lock_file(std::FILE* file);

/// Resolves what `weakly_canonical` left in `canonical`: on Windows, links, junctions, short names and letter case.
/// The result is for comparing with other results; it may name a mapped drive by its server.
std::filesystem::path get_final_path(const std::filesystem::path& canonical);

enum class UserDirectory { cache, state };

/// fragplay's directory of that kind, by this system's convention. Throws `Error` if there is none.
std::filesystem::path get_default_directory(UserDirectory kind);

/// Separates the directories of PATH.
char get_path_list_separator();

/// Why this system cannot create a file of this name; empty if it can.
std::string_view get_file_name_error(std::string_view name);

/// The printable characters, other than path separators, that this system's file names cannot contain.
std::string_view get_forbidden_name_characters();

/// Whether Windows takes `name` for a device, as it does `CON` and `aux.png`. The same on every system.
bool is_windows_device_name(std::string_view name);

}  // namespace fragplay::platform
