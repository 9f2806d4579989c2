// What has been downloaded, kept so that no request is made twice.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "fragplay/files.hpp"
#include "fragplay/media.hpp"

namespace fragplay::site {

/// A short file name that stands for any text.
std::string digest(std::string_view text);

/// The cache's folder for what comes from one address.
std::filesystem::path cache_for(std::string_view url);

/// Has `download` write the entry unless it is there; `refresh` renews it once in a process. Processes that want
/// the same entry take turns, so only the first asks. If `download` throws, the cache stays as it was.
void ensure_cached(const std::filesystem::path& entry, const SiteOptions& site,
                   const std::function<void(PendingFile&)>& download);

/// Removes an entry that has proved damaged.
void discard(const std::filesystem::path& entry);

}  // namespace fragplay::site
