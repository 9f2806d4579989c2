// A cube map as one flat picture, as the site exports Cube A.
#pragma once

#include "fragplay/texels.hpp"

namespace fragplay::recorder {

inline constexpr Size panorama_size{4096, 2048};

/// The equirectangular view of an `rgba32f` cube: +Y is up, -Z in the middle, and +X to its right.
Texels panorama(const Texels& cube);

}  // namespace fragplay::recorder
