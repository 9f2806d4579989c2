// The presets that take too long to make at run time. The build makes them, and embeds them deflated.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace fragplay::media {

/// Both are squares of this many texels.
inline constexpr int baked_side = 1024;

/// One channel, with each level equally often.
std::vector<std::uint8_t> bake_blue_noise();

/// RGBA. What `text_font` lacks is taken from `symbol_font`.
std::vector<std::uint8_t> bake_font(const std::filesystem::path& text_font, const std::filesystem::path& symbol_font);

}  // namespace fragplay::media
