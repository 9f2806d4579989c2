// The user's terminal and shell.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace fragplay::player {

/// The width in columns, or nothing if the stream is not a terminal.
std::optional<int> terminal_width(std::FILE* stream);

/// `argument` as it is typed into a POSIX shell, or on Windows into PowerShell.
std::string quote_for_shell(const std::string& argument);

/// Whether it is not empty, and has only ASCII letters, digits and `punctuation`.
inline bool is_plain_argument(std::string_view argument, std::string_view punctuation) {
    return !argument.empty() && std::ranges::all_of(argument, [&](char character) {
        return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
               punctuation.find(character) != std::string_view::npos;
    });
}

}  // namespace fragplay::player
