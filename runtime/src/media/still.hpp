// Textures, cubemaps and volumes as a channel sees them: flipped and reduced to red as the input says.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "fragplay/project.hpp"
#include "fragplay/texels.hpp"
#include "media/locate.hpp"

namespace fragplay::media {

/// Throws `Error` with the cause alone. A download that proves damaged leaves the cache.
std::shared_ptr<const Texels> load_still(const Input& input, std::span<const MediaFile> files);

std::shared_ptr<const Texels> preset_still(const Input& input, std::string_view preset);

/// A neutral picture, or the sky for a cubemap.
std::shared_ptr<const Texels> neutral_still(const Input& input, Size size);

}  // namespace fragplay::media
