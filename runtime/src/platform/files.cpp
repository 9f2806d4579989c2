#include "fragplay/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <random>

#include "fragplay/error.hpp"
#include "fragplay/strings.hpp"
#include "platform/file_system.hpp"

namespace fragplay {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path,
                       std::error_code cause = {errno, std::generic_category()}) {
    throw Error(fmt::format("cannot {} {}: {}", action, path.string(), cause.message()));
}

fs::path get_user_directory(const char* variable, platform::UserDirectory kind) {
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && fs::path(chosen).is_absolute()) return fs::path(chosen) / "fragplay";
    return platform::get_default_directory(kind);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    std::error_code cause;
    const platform::File file = platform::open_file(path, platform::FileMode::read, cause);
    if (!file) fail("read", path, cause);
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_bytes) throw Error(fmt::format("{} is over the limit of {} bytes", path.string(), max_bytes));
    };
    std::string contents;
    std::error_code has_no_size;  // As a pipe has none.
    if (const std::uintmax_t size = fs::file_size(path, has_no_size); !has_no_size) {
        check_size(size);
        contents.reserve(size);
    }
    std::array<char, 1 << 16> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        check_size(contents.size() + count);
        contents.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) fail("read", path);
    return contents;
}

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)), file_(nullptr, std::fclose) {
    for (const fs::path& name : destination_.relative_path()) {
        const std::string_view error = name == "." || name == ".." ? "" : platform::get_file_name_error(name.string());
        if (!error.empty()) throw Error(fmt::format("cannot write {}: {}", destination_.string(), error));
    }
    std::error_code cause;
    const fs::file_status existing = fs::status(destination_, cause);
    if (fs::exists(existing) && !fs::is_regular_file(existing)) {
        throw Error(fmt::format("cannot write {}: it exists and is not a regular file", destination_.string()));
    }
    const fs::path folder = destination_.parent_path();
    if (!folder.empty()) {
        fs::create_directories(folder, cause);
        if (cause) fail("create the directory", folder, cause);
    }
    // Else a name that is too long would show only at the end.
    if (!fs::exists(destination_, cause) && cause) fail("write", destination_, cause);
    thread_local std::mt19937_64 random(std::random_device{}());
    temporary_ = folder / fmt::format(".fragplay-{:016x}{}", random(), destination_.extension().string());
    file_ = platform::open_file(temporary_, platform::FileMode::create, cause);
    if (!file_) fail("write", destination_, cause);
    if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions() | fs::perms::owner_write, cause);
}

PendingFile::~PendingFile() {
    file_.reset();
    std::error_code ignored;
    if (!committed_) fs::remove(temporary_, ignored);
}

void PendingFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail("write", destination_);
}

void PendingFile::flush() {
    if (file_ && std::fflush(file_.get()) != 0) fail("write", destination_);
}

void PendingFile::close() {
    if (file_ && std::fclose(file_.release()) != 0) fail("write", destination_);
}

void PendingFile::commit() {
    close();
    if (const std::error_code cause = platform::replace_file(temporary_, destination_))
        fail("write", destination_, cause);
    committed_ = true;
}

void write_file(const fs::path& path, std::string_view bytes) {
    PendingFile file(path);
    file.write(bytes);
    file.commit();
}

fs::path cache_folder() { return get_user_directory("XDG_CACHE_HOME", platform::UserDirectory::cache); }
fs::path state_folder() { return get_user_directory("XDG_STATE_HOME", platform::UserDirectory::state); }

std::optional<fs::path> find_on_path(std::string_view file_name) {
    const char* variable = std::getenv("PATH");
    for (const fs::path directory : split(variable != nullptr ? variable : "", platform::get_path_list_separator())) {
        std::error_code missing;
        if (directory.is_absolute() && fs::is_regular_file(directory / file_name, missing))
            return directory / file_name;
    }
    return std::nullopt;
}

}  // namespace fragplay
