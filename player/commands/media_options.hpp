// Where media comes from, and how to reach the site.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "fragplay/media.hpp"

namespace fragplay::player {

/// `--media`, `--music`, `--stand-ins`, `--site`, `--allow-remote`, `--refresh`
std::vector<Option> media_options();
/// Takes the API key from the environment, and heeds `--timeout` where the command has it.
/// Devices stay shut and video exact, until the caller says otherwise.
MediaOptions read_media_options(const Arguments& arguments);

}  // namespace fragplay::player
