// The list of shortcuts.
#pragma once

#include "window/player.hpp"

namespace fragplay::player::ui {

void compose_help(Player& player);

}  // namespace fragplay::player::ui
