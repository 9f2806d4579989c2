// The window's main loop.
//
// The main thread only handles events and draws the interface over the newest finished picture. playback/ draws the
// shader on a thread of its own, document/ loads and compiles on others, and all of them sleep when nothing changes.
#pragma once

#include "window/player.hpp"

namespace fragplay::player {

/// Returns when the user closes the window or interrupts the program. Throws `Error` if it cannot open.
void run_window(const PlayerOptions& options);

}  // namespace fragplay::player
