// What differs between desktops. Each system has its own source file.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fragplay::player {

/// Splits a command as this system's shell would, but runs nothing. Nothing if it is not a plain command.
std::optional<std::vector<std::string>> split_command(const std::string& command);

/// The path of an installed editor, from its command's name or path.
std::optional<std::string> find_editor_program(const std::string& name);

/// The editor that every system of this kind has.
std::string get_default_editor();

/// The arguments that, put before a command, run it in a new terminal window.
std::vector<std::string> get_terminal_prefix();

/// What a user can do when no driver offers OpenGL 4.1.
std::string get_gl_driver_advice();

/// Whether a GL context can join a share group while one of its members is current on another thread.
bool can_share_busy_contexts();

}  // namespace fragplay::player
