// A variable over the turns of a loop.
#pragma once

#include <span>

#include "fragplay/inspection.hpp"
#include "window/ui/widgets.hpp"

namespace fragplay::player::ui {

/// A line for each component; a null step leaves a gap. Dragging over it picks `turn`.
void plot(std::span<const TraceStep* const> steps, int& turn);

}  // namespace fragplay::player::ui
