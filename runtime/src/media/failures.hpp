// Telling people which media failed, and how to supply it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fragplay/media.hpp"
#include "fragplay/project.hpp"

namespace fragplay::media {

/// As messages name it: `the texture "Wood" (/media/a/….jpg)`.
std::string media_name(const Input& input, const MediaOptions& options);

/// Runs `load`, and rethrows its `Error` with the media's name and the next step. If the media is only missing and
/// stand-ins are allowed, returns the cause instead.
std::optional<std::string> try_media(const Input& input, const MediaOptions& options,
                                     const std::function<void()>& load);

}  // namespace fragplay::media
