// Facts about the site's stock media. The files themselves have no licence, and are no part of fragplay.
#pragma once

#include <span>
#include <string_view>

#include "fragplay/project.hpp"

namespace fragplay {

struct StockItem {
    InputKind kind = InputKind::texture;
    /// As the site's picker shows it.
    std::string_view name;
    /// `/media/a/….jpg`; face +X of a cubemap.
    std::string_view path;
    /// `/presets/…` in old files; empty for later items.
    std::string_view old_path;
    /// The input's id in the API's JSON, and in the site's own.
    int api_id = 0;
    std::string_view site_id;
    /// 0 x 0 where it is not known.
    Size size;
    /// The site keeps only its red channel.
    bool red_only = false;
    /// The preset that has the same properties, if there is one.
    std::string_view preset;
};

std::span<const StockItem> stock_media();

/// By present or old path. Null for anything else.
const StockItem* find_stock(std::string_view site_path);

}  // namespace fragplay
