// The site's `.bin` volume files.
#pragma once

#include <string_view>

#include "fragplay/texels.hpp"

namespace fragplay::media {

/// One channel of bytes gives `r8`, more give `rgba8`, and floats `rgba32f`. Throws `Error` for a bad file.
Texels decode_volume(std::string_view bytes);

}  // namespace fragplay::media
