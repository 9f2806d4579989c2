#include "project/zip.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <memory>

#include "fragplay/error.hpp"
#include "platform/file_system.hpp"
#include "project/limits.hpp"

namespace fragplay {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

Archive open_archive(std::string_view bytes, const std::string& name) {
    zip_error_t cause;
    zip_error_init(&cause);
    const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> cause_owner(&cause, zip_error_fini);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &cause);
    Archive archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &cause) : nullptr, zip_discard);
    if (!archive) {
        zip_source_free(source);  // An archive would have owned it.
        throw Error(fmt::format("{} is a damaged or incomplete ZIP archive: {}", name, zip_error_strerror(&cause)));
    }
    return archive;
}

bool is_link(zip_t* archive, zip_uint64_t index) {
    constexpr zip_uint32_t type_mask = 0170000;
    constexpr zip_uint32_t link_type = 0120000;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && (attributes >> 16U & type_mask) == link_type;
}

std::string entry_path(const zip_stat_t& entry, const std::string& name) {
    std::string written = entry.name;
    std::replace(written.begin(), written.end(), '\\', '/');
    // On Windows, `a:b` would be a path on drive A.
    std::string valid_name = written;
    for (const char forbidden : platform::get_forbidden_name_characters())
        std::ranges::replace(valid_name, forbidden, '_');
    const std::filesystem::path path = std::filesystem::path(valid_name).lexically_normal();
    if (path.empty() || std::filesystem::path(written).has_root_directory() || *path.begin() == "..") {
        throw Error(fmt::format("{}: the entry {} leads outside the archive", name, written));
    }
    return path.generic_string();
}

std::string read_entry(zip_t* archive, const zip_stat_t& entry, const std::string& name) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, entry.index, 0), zip_fclose);
    if (!file) throw Error(fmt::format("cannot extract {} from {}: {}", entry.name, name, zip_strerror(archive)));
    // Asking for a byte more reaches the end, where the checksum is tested, and shows up a size that lies.
    std::string contents(entry.size + 1, '\0');
    char beyond = 0;
    const zip_int64_t count = zip_fread(file.get(), contents.data(), contents.size());
    if (count != static_cast<zip_int64_t>(entry.size) || zip_fread(file.get(), &beyond, 1) != 0) {
        throw Error(fmt::format("cannot extract {} from {}: the entry is damaged", entry.name, name));
    }
    contents.pop_back();
    return contents;
}

}  // namespace

bool looks_like_zip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

MemoryFiles unzip(std::string_view bytes, const std::string& name) {
    const Archive archive = open_archive(bytes, name);
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
    if (count > limits::entries) throw Error(fmt::format("{} is over the limit of {} entries", name, limits::entries));
    std::vector<zip_stat_t> entries(count);
    zip_uint64_t room = limits::unpacked_bytes;
    for (zip_uint64_t index = 0; index < count; ++index) {
        if (zip_stat_index(archive.get(), index, 0, &entries[index]) != 0) {
            throw Error(fmt::format("{} is a damaged ZIP archive: {}", name, zip_strerror(archive.get())));
        }
        if (entries[index].size > room) {
            throw Error(fmt::format("{} unpacks to more than the limit of {} bytes", name, limits::unpacked_bytes));
        }
        room -= entries[index].size;
    }
    MemoryFiles files;
    for (const zip_stat_t& entry : entries) {
        const std::string path = entry_path(entry, name);
        if (path == "." || path.ends_with('/') || path.starts_with("__MACOSX/") || is_link(archive.get(), entry.index))
            continue;
        files[path] = read_entry(archive.get(), entry, name);
    }
    return files;
}

}  // namespace fragplay
