// The manual page and the shell completions, written from the command line's definition.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace fragplay::player {

/// In roff, for section 1.
std::string manual_page(const std::vector<Command>& commands);

/// `words` are offered as operands, beside paths. The first command is the default.
std::string bash_completions(const std::vector<Command>& commands, const std::vector<std::string>& words);
std::string zsh_completions(const std::vector<Command>& commands, const std::vector<std::string>& words);
std::string fish_completions(const std::vector<Command>& commands, const std::vector<std::string>& words);

}  // namespace fragplay::player
