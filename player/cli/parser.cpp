#include "cli/parser.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

#include "fragplay/error.hpp"

namespace fragplay::player {
namespace {

void declare(CLI::App& app, const Option& option) {
    const std::string names = option.short_name.empty() ? option.name : option.short_name + "," + option.name;
    if (option.value_name.empty()) {
        app.add_flag(names, option.help)->disable_flag_override();
        return;
    }
    app.add_option(names, option.help)
        ->type_name(option.value_name)
        ->required(option.required)
        ->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
    if (!option.choices.empty()) app.get_option(option.name)->check(CLI::IsMember(option.choices));
}

void print_overview(const std::vector<Command>& commands) {
    fmt::print("Plays, records and inspects Shadertoy shaders.\n\nUsage: fragplay [{}] [SOURCE]\n", commands[0].name);
    fmt::print("       fragplay COMMAND ...\n\nCommands:\n");
    for (const Command& command : commands) fmt::print("  {:<12} {}\n", command.name, command.summary);
    fmt::print("\n'fragplay COMMAND --help' lists a command's options.\n");
}

std::optional<Arguments> parse_arguments(const Command& command, const std::vector<std::string>& words) {
    CLI::App app(command.summary, "fragplay " + command.name);
    // An operand such as /shaders/a.glsl is a path on Windows too.
    app.allow_windows_style_options(false);
    Arguments arguments;
    // CLI11 2.4 allows no space in a name.
    std::string operands_id = command.operands.name;
    std::ranges::replace(operands_id, ' ', '_');
    if (const Operands& operands = command.operands; operands.max != 0) {
        app.add_option(operands_id, arguments.operands, operands.help)->type_name("")->required(operands.min > 0);
    }
    for (const Option& option : command.options) declare(app, option);
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        std::string help = app.help();
        for (std::size_t at = 0; !operands_id.empty() && (at = help.find(operands_id, at)) != std::string::npos; ++at) {
            help.replace(at, operands_id.size(), command.operands.name);
        }
        fmt::print("{}", help);
        return {};
    } catch (const CLI::ParseError& problem) {
        throw UsageError(fmt::format("{} (see 'fragplay {} --help')", problem.what(), command.name));
    }
    if (command.operands.max > 0 && std::ssize(arguments.operands) > command.operands.max) {
        throw UsageError(fmt::format("{} takes one {}, but got '{}' (see 'fragplay --help')", command.name,
                                     command.operands.name, CLI::detail::join(arguments.operands, "' and '")));
    }
    for (const Option& option : command.options) {
        const CLI::Option* given = app.get_option(option.name);
        if (given->count() > 0) arguments.options[option.name] = given->results();
    }
    return arguments;
}

/// The word would otherwise be taken for a source, or even for an id to ask the site for.
void refuse_misspelt_command(const std::vector<Command>& commands, const std::string& word) {
    std::error_code ignored;
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
        std::filesystem::exists(word, ignored))
        return;
    for (const Command& command : commands) {
        if (!word.starts_with(command.name.substr(0, 3))) continue;
        throw UsageError(fmt::format("there is no command or file named {}; did you mean {}?", word, command.name));
    }
}

}  // namespace

std::optional<Invocation> parse_command_line(const std::vector<Command>& commands, std::vector<std::string> words) {
    if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
    const std::string first = words.empty() ? "" : words[0];
    if (first == "--help" || first == "-h" || first == "help") {
        print_overview(commands);
        return {};
    }
    if (first == "--version") {
        fmt::print("fragplay {}\n", FRAGPLAY_VERSION);
        return {};
    }
    auto command = std::find_if(commands.begin(), commands.end(), [&](const Command& c) { return c.name == first; });
    if (command == commands.end()) {
        refuse_misspelt_command(commands, first);
        command = commands.begin();
    } else {
        words.erase(words.begin());
    }
    std::optional<Arguments> arguments = parse_arguments(*command, words);
    if (!arguments) return {};
    return Invocation{&*command, std::move(*arguments)};
}

}  // namespace fragplay::player
