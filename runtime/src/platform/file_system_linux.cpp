#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdlib>

#include "fragplay/error.hpp"
#include "platform/file_system.hpp"

namespace fragplay::platform {

File open_file(const std::filesystem::path& path, FileMode mode, std::error_code& error) {
    const char* flags = mode == FileMode::read ? "rbe" : mode == FileMode::create ? "wbxe" : "abe";
    File file(std::fopen(path.c_str(), flags), std::fclose);
    error.assign(file ? 0 : errno, std::generic_category());
    return file;
}

std::error_code replace_file(const std::filesystem::path& source, const std::filesystem::path& destination) {
    std::error_code error;
    std::filesystem::rename(source, destination, error);
    return error;
}

bool try_lock_file(std::FILE* file) { return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

std::filesystem::path get_final_path(const std::filesystem::path& canonical) { return canonical; }

std::filesystem::path get_default_directory(UserDirectory kind) {
    const bool is_cache = kind == UserDirectory::cache;
    const char* home = std::getenv("HOME");
    if (home == nullptr) throw Error(fmt::format("neither XDG_{}_HOME nor HOME is set", is_cache ? "CACHE" : "STATE"));
    return std::filesystem::path(home) / (is_cache ? ".cache" : ".local/state") / "fragplay";
}

char get_path_list_separator() { return ':'; }

std::string_view get_file_name_error(std::string_view /*name*/) { return {}; }

std::string_view get_forbidden_name_characters() { return {}; }

}  // namespace fragplay::platform
