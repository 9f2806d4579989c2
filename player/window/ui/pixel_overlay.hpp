// What is drawn over single pixels of the picture: a grid, their values, and the probe's mark.
#pragma once

#include "window/player.hpp"
#include "window/ui/widgets.hpp"

namespace fragplay::player::ui {

/// For a picture of `size` that covers `whole` in the window. A point outside it gives the nearest pixel.
Pixel pixel_at(ImVec2 point, const Rect& whole, Size size);
Rect pixel_rect(Pixel pixel, const Rect& whole, Size size);

/// Only `area` of the picture is seen. With `hovered`, the pointer's pixel is read out.
void compose_pixel_overlay(const Player& player, const Rect& area, const Rect& whole, bool hovered);

}  // namespace fragplay::player::ui
