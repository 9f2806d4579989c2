#include "site/downloads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fragplay/error_code.hpp"
#include "fragplay/log.hpp"
#include "fragplay/site.hpp"
#include "project/stock_media.hpp"
#include "site/address.hpp"
#include "site/cache.hpp"
#include "site/http.hpp"

namespace fragplay::site {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_download_bytes = std::size_t{256} << 20U;
/// A download that never stalls may take this many times `SiteOptions::timeout`.
constexpr int download_timeout_factor = 30;

/// The end of the name that a URL ends in, made harmless. The extension tells what a saved copy is.
std::string file_name_in(std::string_view url) {
    constexpr std::size_t max_length = 80;
    url = url.substr(0, url.find_first_of("?#"));
    std::string name = percent_encoded(url.substr(url.rfind('/') + 1));
    name.erase(0, name.size() - std::min(name.size(), max_length));
    return name.empty() || name.starts_with('.') ? "media" + name : name;
}

}  // namespace

MediaRef normalised(MediaRef media, const SiteOptions& site) {
    if (media.origin == MediaOrigin::remote) {
        if (const auto path = path_on_site(media.location, site)) media = {MediaOrigin::site, std::string(*path)};
    }
    if (media.origin == MediaOrigin::site) {
        if (const StockItem* item = find_stock(media.location)) media.location = item->path;
    }
    return media;
}

void check_media_path(const std::string& site_path) {
    const fs::path path(site_path);
    const bool is_media = site_path.starts_with("/media/") || site_path.starts_with("/presets/");
    const bool is_plain =
        path.has_filename() && path.lexically_normal().generic_string() == site_path &&
        std::none_of(site_path.begin(), site_path.end(), [](unsigned char c) { return c < ' ' || c == '\\'; });
    if (!is_media || !is_plain) throw Error("it is not a path inside Shadertoy's /media/ or /presets/");
}

fs::path download_path(const MediaRef& media, const SiteOptions& site) {
    if (media.origin == MediaOrigin::remote) return cache_for(media.location) / file_name_in(media.location);
    check_media_path(media.location);
    return cache_for(base_url(site)) / fs::path(media.location).relative_path();
}

fs::path download(const MediaRef& media, const SiteOptions& site,
                  const std::function<void(const fs::path&)>& validate) {
    fs::path entry = download_path(media, site);
    ensure_cached(entry, site, [&](PendingFile& file) {
        const bool is_remote = media.origin == MediaOrigin::remote;
        if (is_remote && !site.allow_remote)
            throw Error(ErrorCode::remote_not_allowed, "it is on another host, which is not allowed");
        log::info(fmt::format("downloading {}", media.location));
        const HttpReply reply = http_get({
            .url = is_remote ? percent_encoded(media.location, "%:/?#[]@!$&'()*+,;=")
                             : base_url(site) + percent_encoded(media.location, "/"),
            .max_bytes = max_download_bytes,
            .stall_limit = site.timeout,
            .time_limit = site.timeout * download_timeout_factor,
            .may_leave_host = site.allow_remote,
            .cancel = site.cancel,
            .sink = [&](std::string_view bytes) { file.write(bytes); },
        });
        if (is_challenge(reply)) {
            throw Error("the server sent a challenge page, which must be answered in a browser");
        }
        if (reply.status != 200) throw Error(explain_status(reply));
        if (reply.opening.empty()) throw Error("the server sent an empty file; try again later");
        file.flush();
        validate(file.temporary_path());
    });
    return entry;
}

}  // namespace fragplay::site
