// What the VS Code extension's `#iKeyboard` adds: `isKeyDown` and its like, the `Key_` codes, and their texture.
#pragma once

#include "fragplay/project.hpp"

namespace fragplay {

/// Gives them to each pass that uses them.
void supply_keyboard_helpers(Project& project);

}  // namespace fragplay
