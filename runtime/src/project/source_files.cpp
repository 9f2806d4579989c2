#include "project/source_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "fragplay/error_code.hpp"
#include "fragplay/files.hpp"
#include "platform/file_system.hpp"
#include "project/limits.hpp"
#include "project/names.hpp"
#include "project/saved_text.hpp"

namespace fragplay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_scheme = "file://";
/// Shader Studio's name for the top of the workspace.
constexpr std::string_view workspace_prefix = "@/";

bool is_hidden(const fs::path& name) { return name.string().starts_with('.') && name != "."; }

fs::path as_path(std::string_view written) {
    constexpr std::size_t max_path_bytes = 4096;
    if (written.find('\0') != std::string_view::npos || written.size() > max_path_bytes) {
        throw Error(fmt::format("'{}' is not a valid file name", written.substr(0, 80)));
    }
    if (written.starts_with(file_scheme)) written.remove_prefix(file_scheme.size());
    if (written.starts_with(workspace_prefix)) written.remove_prefix(workspace_prefix.size());
    std::string path(written);
    std::replace(path.begin(), path.end(), '\\', '/');
    // On Windows, even testing for `//server/file` would connect to that server and log in.
    while (path.starts_with("//")) path.erase(0, 1);
    // As in `file:///C:/a.png`.
    if (path.starts_with('/') && fs::path(path.substr(1)).has_root_name()) path.erase(0, 1);
    return path;
}

std::string folded_name(const fs::path& path) { return lower_case(path.filename().string()); }

/// Without `.` and `..`, unless a link on the way makes that another file.
fs::path shortened(const fs::path& path) {
    fs::path normal = path.lexically_normal();
    return normal == path || real_path(normal) == real_path(path) ? normal : path;
}

bool has_workspace_marker(const fs::path& directory) {
    std::error_code missing;
    return fs::exists(directory / ".vscode", missing) || fs::exists(directory / ".git", missing);
}

/// The nearest directory at or above `start` that has a workspace marker. The home directory does not count: VS Code
/// keeps its extensions in `~/.vscode`, and many people keep their configuration files in `~/.git`.
std::optional<fs::path> find_workspace(const fs::path& start) {
    const auto contains_home = [](const fs::path& directory) {
        return std::ranges::any_of(std::array{"HOME", "USERPROFILE"}, [&](const char* variable) {
            const char* home = std::getenv(variable);
            return home != nullptr && path_inside(directory, real_path(home));
        });
    };
    for (fs::path directory = real_path(start); directory.has_relative_path(); directory = directory.parent_path()) {
        if (has_workspace_marker(directory)) return contains_home(directory) ? std::nullopt : std::optional(directory);
    }
    return {};
}

/// Decoders open media by name, so what is in memory gets a copy in the cache.
fs::path cached_copy(const fs::path& name, const std::string& contents) {
    const std::string digest = fmt::format("{:016x}-{}", std::hash<std::string>()(contents), contents.size());
    fs::path copy = cache_folder() / "unpacked" / digest / safe_name(name.stem().string());
    copy += "." + safe_name(name.extension().string());
    std::error_code missing;
    if (fs::file_size(copy, missing) != contents.size() || read_file(copy, contents.size()) != contents) {
        write_file(copy, contents);
    }
    return copy;
}

}  // namespace

fs::path real_path(const fs::path& path) {
    std::error_code cause;
    fs::path real = fs::absolute(path.empty() ? "." : path, cause);
    if (!cause) real = fs::weakly_canonical(real, cause);
    if (cause) throw Error(fmt::format("cannot resolve the path {}: {}", path.string(), cause.message()));
    return real.has_filename() ? real : real.parent_path();
}

std::optional<fs::path> path_inside(const fs::path& folder, const fs::path& path) {
    fs::path relative = path.lexically_relative(folder);
    if (relative.empty() || *relative.begin() == "..") return {};
    return relative;
}

SourceFiles::SourceFiles(const LoadOptions& options) : options_(&options) {}

SourceFiles::SourceFiles(const LoadOptions& options, Path folder, Trust trust)
    : options_(&options), folder_(std::move(folder)), trust_(trust) {}

SourceFiles::SourceFiles(const LoadOptions& options, Path name, const MemoryFiles& memory)
    : options_(&options), memory_(&memory), folder_(std::move(name)) {}

SourceFiles SourceFiles::for_shader_in(const Path& folder) const {
    SourceFiles files =
        in_memory() ? SourceFiles(*options_, *folder_, *memory_) : SourceFiles(*options_, folder, Trust::confined);
    files.shared_ = shared_;
    return files;
}

std::optional<std::string> SourceFiles::memory_key(const Path& path) const {
    if (!in_memory()) return {};
    const std::optional<Path> inside = path_inside(folder_->lexically_normal(), path.lexically_normal());
    return inside ? std::optional(inside->generic_string()) : std::nullopt;
}

bool SourceFiles::is_in_scope(const Path& real, const std::optional<Path>& root) const {
    // A link can survive behind a missing directory, as in `missing/../link`.
    if (real != real_path(real)) return false;
    const auto find_below = [target = platform::get_final_path(real)](const Path& directory) {
        return path_inside(platform::get_final_path(real_path(directory)), target);
    };
    const std::optional<Path> inside = root ? find_below(*root) : std::nullopt;
    if (inside && std::none_of(inside->begin(), inside->end(), is_hidden)) return true;
    return std::any_of(options_->allowed_folders.begin(), options_->allowed_folders.end(),
                       [&](const Path& allowed) { return find_below(allowed).has_value(); });
}

bool SourceFiles::may_read(const Path& path) const {
    if (trust_ == Trust::users_own || memory_key(path)) return true;
    return is_in_scope(real_path(path), in_memory() ? std::nullopt : folder_);
}

void SourceFiles::require_permission(const Path& path) const {
    if (trust_ == Trust::users_own) {
        const Path real = real_path(path);
        if (!is_in_scope(real, folder_) && !is_in_scope(real, find_workspace(*folder_)))
            shared_->external_files.insert(real);
    }
    if (may_read(path)) return;
    throw Error(ErrorCode::read_not_allowed,
                fmt::format("this shader may not read {}: {}", path.string(),
                            folder_ ? "it is hidden, or outside the shader's directory"
                                    : "pasted, piped and fetched shaders have no directory"),
                real_path(path).parent_path().string());
}

void SourceFiles::count_bytes(const Path& path, std::size_t bytes) const {
    if (bytes > limits::export_bytes - shared_->bytes_read) {
        throw Error(fmt::format("with {}, this source is over the limit of {} bytes in all", path.string(),
                                limits::export_bytes));
    }
    shared_->bytes_read += bytes;
}

bool SourceFiles::is_file(const Path& path) const {
    if (const std::optional<std::string> key = memory_key(path)) return memory_->contains(*key);
    std::error_code missing;
    return fs::is_regular_file(path, missing) || find_unsaved_text(path) != nullptr;
}

std::optional<fs::path> SourceFiles::Listing::file_named(std::string_view name) const {
    const std::string wanted = lower_case(name);
    const auto file =
        std::find_if(files.begin(), files.end(), [&](const Path& path) { return folded_name(path) == wanted; });
    return file == files.end() ? std::nullopt : std::optional(*file);
}

SourceFiles::Listing SourceFiles::list(const Path& folder) const {
    Listing listing;
    if (const std::optional<std::string> key = memory_key(folder)) {
        const std::string prefix = *key == "." ? "" : *key + "/";
        for (auto file = memory_->lower_bound(prefix); file != memory_->end() && file->first.starts_with(prefix);
             ++file) {
            const std::size_t slash = file->first.find('/', prefix.size());
            const Path entry = folder / file->first.substr(prefix.size(), slash - prefix.size());
            std::vector<Path>& entries = slash == std::string::npos ? listing.files : listing.folders;
            if (!is_hidden(entry.filename()) && (entries.empty() || entries.back() != entry)) entries.push_back(entry);
        }
        return listing;
    }
    std::error_code cause;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, cause), end; entry != end;
         entry.increment(cause)) {
        const Path name = entry->path().filename();
        if (is_hidden(name)) continue;
        if (entry->is_regular_file(cause)) listing.files.push_back(folder / name);
        if (entry->is_directory(cause) && !entry->is_symlink(cause)) listing.folders.push_back(folder / name);
    }
    std::sort(listing.files.begin(), listing.files.end());
    std::sort(listing.folders.begin(), listing.folders.end());
    return listing;
}

const std::map<std::string, fs::path>& SourceFiles::folded_names(const Path& folder) const {
    const auto [known, is_new] = shared_->folded_names.try_emplace(identity(folder));
    if (is_new) {
        const Listing listing = list(folder);
        for (const Path& file : listing.files) known->second.emplace(folded_name(file), file.filename());
        for (const Path& inner : listing.folders) known->second.emplace(folded_name(inner) + "/", inner.filename());
    }
    return known->second;
}

/// Shaders written on Windows or macOS often spell a name in another case than its file.
std::optional<fs::path> SourceFiles::match_case(const Path& folder, const Path& relative) const {
    Path path = folder;
    for (auto part = relative.begin(); part != relative.end(); ++part) {
        if (*part == "." || *part == ".." || part->has_root_path()) {
            path /= *part;
            continue;
        }
        if (!may_read(path)) return {};
        const std::map<std::string, Path>& names = folded_names(path);
        const auto match = names.find(folded_name(*part) + (std::next(part) == relative.end() ? "" : "/"));
        if (match == names.end()) return {};
        path /= match->second;
    }
    return path;
}

std::vector<fs::path> SourceFiles::search_folders(const Path& from, bool from_workspace) const {
    std::vector<Path> folders = options_->allowed_folders;
    // Nothing records which folder an editor had open: any that holds the shader may be the one.
    for (Path folder = in_memory() ? from : real_path(from); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (from_workspace || has_workspace_marker(folder) || folder == folder_) folders.push_back(folder);
    }
    if (folder_) folders.push_back(*folder_);
    if (trust_ == Trust::users_own) folders.emplace_back();
    folders.insert(from_workspace ? folders.end() : folders.begin(), from);
    return folders;
}

std::optional<fs::path> SourceFiles::try_find(std::string_view written, const Path& from) const {
    const Path relative = as_path(written);
    const auto is_readable = [&](const Path& path) { return is_file(path) && may_read(path); };
    const bool from_workspace = written.starts_with(workspace_prefix);
    if (!from_workspace && is_readable(from / relative)) return shortened(from / relative);
    // As in the VS Code extension, an absolute path that does not exist starts at the workspace root.
    for (const Path& folder : search_folders(from, from_workspace || relative.has_root_directory())) {
        if (const Path path = folder / relative.relative_path(); is_readable(path)) return shortened(path);
    }
    if (const std::optional<Path> path = match_case(from, relative); path && is_readable(*path))
        return shortened(*path);
    if (options_->on_file && !in_memory() && may_read(from / relative)) options_->on_file(real_path(from / relative));
    return {};
}

fs::path SourceFiles::find(std::string_view written, const Path& from) const {
    if (std::optional<Path> path = try_find(written, from)) return *path;
    const Path wanted = shortened(from / as_path(written));
    if (written.starts_with("lygia/")) {
        throw Error(ErrorCode::library_not_found, fmt::format("{} is part of the LYGIA library; download it", written),
                    "lygia");
    }
    require_permission(wanted);
    throw Error(fmt::format("cannot find the file {}", wanted.string()));
}

MediaRef SourceFiles::media(std::string_view written, const Path& from) const {
    const bool is_url = written.find("://") != std::string_view::npos || written.starts_with("data:");
    if (is_url && !written.starts_with(file_scheme)) return {MediaOrigin::remote, std::string(written)};
    const Path path = try_find(written, from).value_or(from / as_path(written));
    require_permission(path);
    if (const std::optional<std::string> key = memory_key(path)) {
        const auto file = memory_->find(*key);
        // A missing file's name must not come to mean one on disk.
        if (file == memory_->end())
            return {MediaOrigin::file, (cache_folder() / "unpacked" / "missing" / *key).string()};
        count_bytes(path, file->second.size());
        return {MediaOrigin::file, cached_copy(path, file->second).string()};
    }
    // The link's own name is kept, because its extension tells the format.
    return {MediaOrigin::file, (real_path(path.parent_path()) / path.filename()).string()};
}

fs::path SourceFiles::identity(const Path& path) const {
    return memory_key(path) ? path.lexically_normal() : platform::get_final_path(real_path(path));
}

fs::path SourceFiles::get_disk_path(const Path& path) const {
    Path absolute = real_path(path.parent_path()) / path.filename();
    return read_.contains(absolute) ? absolute : Path();
}

const std::string* SourceFiles::find_unsaved_text(const Path& path) const {
    if (options_->unsaved_files.empty() || in_memory()) return nullptr;
    const auto unsaved = std::ranges::find(options_->unsaved_files, identity(path),
                                           [](const auto& entry) { return platform::get_final_path(entry.first); });
    return unsaved == options_->unsaved_files.end() ? nullptr : &unsaved->second;
}

void SourceFiles::note(const Path& path) {
    const Path absolute = real_path(path.parent_path()) / path.filename();
    if (read_.insert(absolute).second && options_->on_file) options_->on_file(absolute);
}

std::string SourceFiles::read(const Path& path, std::size_t max_bytes) {
    require_permission(path);
    const std::optional<std::string> key = memory_key(path);
    if (!key) note(path);
    const std::string* contents = key ? &memory_->at(*key) : find_unsaved_text(path);
    std::error_code unreadable;
    const std::size_t size = contents != nullptr ? contents->size() : fs::file_size(path, unreadable);
    if (!unreadable) {
        if (size > max_bytes) throw Error(fmt::format("{} is over the limit of {} bytes", path.string(), max_bytes));
        count_bytes(path, size);
    }
    return contents != nullptr ? *contents : read_file(path, max_bytes);
}

std::string SourceFiles::read_text(const Path& path) {
    return decode_text(read(path, limits::code_bytes), path.string());
}

}  // namespace fragplay
