#include <wordexp.h>

#include <cstdlib>

#include "fragplay/files.hpp"
#include "platform/conventions.hpp"

namespace fragplay::player {

std::optional<std::vector<std::string>> split_command(const std::string& command) {
    wordexp_t expansion{};
    if (wordexp(command.c_str(), &expansion, WRDE_NOCMD) != 0) return std::nullopt;
    std::vector<std::string> arguments(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
    wordfree(&expansion);
    return arguments;
}

std::optional<std::string> find_editor_program(const std::string& name) {
    if (name.find('/') != std::string::npos) return name;
    return find_on_path(name);
}

std::string get_default_editor() { return "editor"; }

std::vector<std::string> get_terminal_prefix() {
    const char* terminal = std::getenv("TERMINAL");
    return {terminal != nullptr ? terminal : "x-terminal-emulator", "-e"};
}

std::string get_gl_driver_advice() { return "LIBGL_ALWAYS_SOFTWARE=1 uses Mesa's software driver."; }

bool can_share_busy_contexts() { return true; }

}  // namespace fragplay::player
