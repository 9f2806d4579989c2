#include <io.h>
#include <windows.h>

#include "cli/terminal.hpp"

namespace fragplay::player {

std::optional<int> terminal_width(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO console{};
    if (!GetConsoleScreenBufferInfo(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &console)) return {};
    return console.srWindow.Right - console.srWindow.Left + 1;
}

std::string quote_for_shell(const std::string& argument) {
    // PowerShell also splits `-DA.B` at the dot and `1,2` at the comma.
    const bool is_dotted_option = argument.starts_with('-') && argument.find_first_of(".:") != std::string::npos;
    if (!is_dotted_option && is_plain_argument(argument, R"(_+=:./\-)")) return argument;
    std::string quoted = "'";
    for (const char byte : argument) {
        quoted += byte;
        // Typographic single quotes end a string too. Each is escaped by repeating it.
        for (const char* quote : {"'", "‘", "’", "‚", "‛"}) {
            if (quoted.ends_with(quote)) quoted += quote;
        }
    }
    return quoted + "'";
}

}  // namespace fragplay::player
