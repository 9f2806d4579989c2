#include "site/cache.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>
#include <thread>

#include "fragplay/error.hpp"
#include "platform/file_lock.hpp"

namespace fragplay::site {
namespace {

namespace fs = std::filesystem;

/// The name holds the layout's version, so releases never read each other's entries wrongly.
fs::path cache_root() { return cache_folder() / "downloads-v1"; }

/// The entries that this process has downloaded.
class FreshEntries {
public:
    bool contains(const fs::path& entry) {
        const std::lock_guard lock(mutex_);
        return entries_.contains(entry);
    }
    void add(const fs::path& entry) {
        const std::lock_guard lock(mutex_);
        entries_.insert(entry);
    }

private:
    std::mutex mutex_;
    std::set<fs::path> entries_;
};

}  // namespace

std::string digest(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3U;
    return fmt::format("{:016x}", hash);
}

fs::path cache_for(std::string_view url) { return cache_root() / digest(url); }

void ensure_cached(const fs::path& entry, const SiteOptions& site, const std::function<void(PendingFile&)>& download) {
    static FreshEntries fresh;
    const auto is_usable = [&] {
        std::error_code absent;
        return fs::is_regular_file(entry, absent) && (!site.refresh || fresh.contains(entry));
    };
    if (is_usable()) return;
    platform::FileLock turn(cache_root() / "locks" / digest(entry.string()));
    while (!turn.try_lock()) {
        if (site.cancel != nullptr && *site.cancel) throw Cancelled();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    if (is_usable()) return;
    PendingFile file(entry);
    download(file);
    file.commit();
    fresh.add(entry);
}

void discard(const fs::path& entry) {
    std::error_code ignored;
    fs::remove(entry, ignored);
}

}  // namespace fragplay::site
