// Running another fragplay command as a child process.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

namespace fragplay::player {

/// When it is set, a command reports progress on standard error ten times a second, a line each time.
inline constexpr const char* progress_lines_variable = "FRAGPLAY_PROGRESS_LINES";

/// Runs this program with `arguments` and `progress_lines_variable`, and passes each line of its standard error to
/// `on_line`. Raising `cancel` interrupts it as Ctrl-C does. Returns whether it succeeded, or throws `Error` if it
/// cannot start.
bool run_subcommand(const std::vector<std::string>& arguments, const std::atomic<bool>& cancel,
                    const std::function<void(const std::string&)>& on_line);

/// The command line for the user's shell, with `fragplay` first.
std::string format_shell_command(const std::vector<std::string>& arguments);

}  // namespace fragplay::player
