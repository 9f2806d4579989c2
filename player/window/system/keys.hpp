// Naming the keys of any keyboard layout.
#pragma once

#include <optional>

#include "window/system/window.hpp"

namespace fragplay::player {

/// GLFW names a key by its place on a US keyboard. This is the key that bears the same letter in the user's layout.
int layout_key(const event::Key& event);

/// The `keyCode` that a browser gives for one of GLFW's keys.
std::optional<int> browser_key_code(int key);

}  // namespace fragplay::player
