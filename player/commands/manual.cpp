#include <fmt/core.h>

#include "cli/reference.hpp"
#include "commands/commands.hpp"
#include "fragplay/examples.hpp"

namespace fragplay::player {
namespace {

ExitStatus print_manual(const Arguments& arguments) {
    const std::vector<Command> commands = all_commands();
    const std::optional<std::string> shell = arguments.text("--completions");
    std::vector<std::string> sources{"clipboard:"};
    for (const Example& example : examples()) sources.push_back(fmt::format("example:{}", example.name));
    const auto completions = shell == "bash" ? bash_completions : shell == "zsh" ? zsh_completions : fish_completions;
    fmt::print("{}", shell ? completions(commands, sources) : manual_page(commands));
    return ExitStatus::done;
}

}  // namespace

Command manual_command() {
    const Option completions{.name = "--completions",
                             .value_name = "SHELL",
                             .help = "Print this shell's completions instead",
                             .choices = {"bash", "zsh", "fish"}};
    return {"manual", "Print the manual page, or a shell's completions", {}, {completions}, print_manual};
}

}  // namespace fragplay::player
