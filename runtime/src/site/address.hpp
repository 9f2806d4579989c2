// Taking the site's addresses apart, and putting them together.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fragplay/media.hpp"

namespace fragplay::site {

/// Without a closing slash.
std::string base_url(const SiteOptions& site);

/// What follows the host, from its slash on, if `url` is on the real site or on the one that replaces it.
std::optional<std::string_view> path_on_site(std::string_view url, const SiteOptions& site);

/// Leaves only letters, digits, `-._~` and the characters of `kept` as they are.
std::string percent_encoded(std::string_view text, std::string_view kept = {});

}  // namespace fragplay::site
