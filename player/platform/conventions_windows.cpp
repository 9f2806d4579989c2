#include <windows.h>

#include <filesystem>
#include <memory>
#include <span>

#include "fragplay/files.hpp"
#include "fragplay/strings.hpp"
#include "platform/conventions.hpp"

namespace fragplay::player {

std::optional<std::vector<std::string>> split_command(const std::string& command) {
    std::vector<std::string> arguments;
    // For an empty string, CommandLineToArgvW returns this program's path.
    if (trim(command).empty()) return arguments;
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide_arguments(
        CommandLineToArgvW(std::filesystem::path(trim(command)).c_str(), &count), LocalFree);
    if (!wide_arguments) return std::nullopt;
    for (const wchar_t* argument : std::span(wide_arguments.get(), count)) {
        arguments.push_back(std::filesystem::path(argument).string());
    }
    return arguments;
}

// The result is always an .exe: cmd.exe runs a batch file, and would take `&` in a file's name for a command.
std::optional<std::string> find_editor_program(const std::string& name) {
    const std::string file_name = lower_case(name).ends_with(".exe") ? name : name + ".exe";
    if (std::filesystem::path(name).has_parent_path()) return file_name;
    if (const auto program = find_on_path(file_name)) return program->string();
    // VS Code puts only bin\code.cmd on PATH.
    const auto launcher = find_on_path(name + ".cmd");
    if (!launcher) return std::nullopt;
    const std::filesystem::path program = launcher->parent_path().parent_path() / file_name;
    std::error_code missing;
    return std::filesystem::exists(program, missing) ? std::optional(program.string()) : std::nullopt;
}

std::string get_default_editor() { return "notepad"; }

std::vector<std::string> get_terminal_prefix() { return {find_editor_program("conhost").value_or("")}; }

std::string get_gl_driver_advice() { return "Install the GPU vendor's driver."; }

// WGL drivers may refuse it.
bool can_share_busy_contexts() { return false; }

}  // namespace fragplay::player
