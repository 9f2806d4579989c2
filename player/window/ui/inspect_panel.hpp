// Choosing what to look at inside the shader, and how.
#pragma once

#include "window/player.hpp"

namespace fragplay::player::ui {

void compose_inspect_panel(Player& player);

}  // namespace fragplay::player::ui
