// Handing things to the user's other programs.
#pragma once

#include <filesystem>

namespace fragplay::player {

/// Starts the user's editor on a file, at a line and column from 1, and leaves it running. The editor is
/// `$FRAGPLAY_EDITOR`, `$VISUAL` or `$EDITOR`, else a well-known one. Throws `Error` if it cannot start.
void open_in_editor(const std::filesystem::path& file, int line, int column);

/// Empty if the user has none.
std::filesystem::path get_home_directory();

}  // namespace fragplay::player
