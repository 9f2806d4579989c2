// Reading the command line by its definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace fragplay::player {

struct Invocation {
    const Command* command = nullptr;
    Arguments arguments;
};

/// `words` leaves out the program's name. When they name no command, the first of `commands` is meant.
/// Returns nothing once it has printed help or the version. Throws `UsageError`.
std::optional<Invocation> parse_command_line(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace fragplay::player
