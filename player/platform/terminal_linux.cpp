#include <fmt/core.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>

#include "cli/terminal.hpp"
#include "fragplay/strings.hpp"

namespace fragplay::player {

std::optional<int> terminal_width(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return {};
    return size.ws_col > 0 ? size.ws_col : 80;
}

std::string quote_for_shell(const std::string& argument) {
    // zsh expands a leading equals sign.
    if (!argument.starts_with('=') && is_plain_argument(argument, "_@%+=:,./-")) return argument;
    return fmt::format("'{}'", fmt::join(split(argument, '\''), R"('\'')"));
}

}  // namespace fragplay::player
