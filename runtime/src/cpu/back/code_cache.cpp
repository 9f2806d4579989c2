// An entry is a checksum, then each object's length and bytes. Its name covers the build of the engine, so no build
// ever reads another's format.
#include "cpu/back/code_cache.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "fragplay/files.hpp"
#include "fragplay/log.hpp"
#include "platform/module.hpp"

namespace fragplay::cpu {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_cache_bytes = 128U << 20U;
constexpr std::size_t max_entries = 2000;
constexpr std::size_t checksum_length = 32;

std::string digest(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

template <typename Plain>
std::string_view bytes_of(const Plain* first, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(first), count * sizeof(Plain)};
}

std::string engine_build() {
    const fs::path file = platform::library_file(&max_entries);
    std::error_code ignored;
    return fmt::format("{} {}", fs::file_size(file, ignored),
                       fs::last_write_time(file, ignored).time_since_epoch().count());
}

void evict_old_entries(const fs::path& folder) {
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        // Another process may be trimming too.
        std::error_code gone;
        const std::uintmax_t bytes = entry.file_size(gone);
        if (!gone) entries.emplace_back(entry.last_write_time(gone), bytes, entry.path());
    }
    std::sort(entries.rbegin(), entries.rend());
    std::uintmax_t total = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto& [time, bytes, path] = entries[index];
        total += bytes;
        if (total > max_cache_bytes || index >= max_entries) fs::remove(path);
    }
}

}  // namespace

CacheEntry::CacheEntry(const ProgramSpec& spec, Purpose purpose, const Target& target) {
    static const std::string build = engine_build();
    std::string identity = fmt::format("{} {} {} {} {} ", build, target.processor, target.features,
                                       target.block_pixels(), static_cast<int>(purpose));
    for (const auto& [shape, format, filter, wrap, is_large] : spec.channels) {
        identity += fmt::format("{} {} {} {} {} ", fmt::underlying(shape), fmt::underlying(format),
                                fmt::underlying(filter), fmt::underlying(wrap), is_large);
    }
    identity += bytes_of(spec.pass->spirv.data(), spec.pass->spirv.size());
    key_ = digest(identity);
}

fs::path CacheEntry::path() const { return cache_folder() / "cpu" / key_; }

std::optional<Objects> CacheEntry::read() const {
    std::string file;
    try {
        file = read_file(path(), max_cache_bytes);
    } catch (const Error&) {
        return {};
    }
    std::string_view rest = std::string_view(file).substr(std::min(file.size(), checksum_length));
    if (!file.starts_with(digest(key_ + std::string(rest)))) return {};
    Objects objects;
    for (std::uint64_t length = 0; rest.size() >= sizeof length; rest.remove_prefix(objects.back().size())) {
        std::memcpy(&length, rest.data(), sizeof length);
        rest.remove_prefix(sizeof length);
        objects.emplace_back(rest.substr(0, length));
    }
    std::error_code ignored;
    fs::last_write_time(path(), fs::file_time_type::clock::now(), ignored);
    return objects;
}

void CacheEntry::write(const Objects& objects) const {
    std::string body;
    for (const std::string& object : objects) {
        const std::uint64_t length = object.size();
        body += bytes_of(&length);
        body += object;
    }
    try {
        write_file(path(), digest(key_ + body) + body);
        evict_old_entries(path().parent_path());
    } catch (const std::runtime_error& problem) {
        log::debug(fmt::format("the CPU engine's code was not cached: {}", problem.what()));
    }
}

}  // namespace fragplay::cpu
