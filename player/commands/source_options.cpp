#include "commands/source_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "commands/media_options.hpp"
#include "fragplay/error.hpp"
#include "fragplay/log.hpp"
#include "fragplay/site.hpp"
#include "fragplay/strings.hpp"
#include "platform/process.hpp"

namespace fragplay::player {
namespace {

std::string channel_option(int channel) { return fmt::format("--channel{}", channel); }

std::vector<std::string>& get_command_line() {
    static std::vector<std::string> words;
    return words;
}

std::string read_clipboard() {
    // GLFW stays initialised: the window may be using it already, or be about to.
    if (glfwInit() == GLFW_FALSE) {
        throw Error("cannot read the clipboard without a display; pipe the text in instead, with - as the source");
    }
    const char* text = glfwGetClipboardString(nullptr);
    if (text == nullptr) throw Error("the clipboard contains no text");
    return text;
}

}  // namespace

Operands source_operands(int min, int max) {
    return {"SOURCE",
            "A shader file, a project directory, a JSON or ZIP export, - (standard input), clipboard:, example:NAME, "
            "or a Shadertoy URL or id",
            min, max};
}

std::vector<Option> source_options() {
    std::vector<Option> options;
    for (int channel = 0; channel < site_channel_count; ++channel) {
        options.push_back({.name = channel_option(channel),
                           .value_name = "SPEC",
                           .help = channel == 0
                                       ? "Bind iChannel0 to a file, preset:NAME, buffer:A, self, keyboard, mic, "
                                         "webcam or none. Optional settings: ,filter=F,wrap=W,vflip=V,pass=A"
                                       : fmt::format("Bind iChannel{} in the same way", channel),
                           .repeats = true});
    }
    options.push_back({.name = "--sampler",
                       .value_name = "NAME=SPEC",
                       .help = "Bind a named input, such as ISF's endImage or Bonzomatic's texNoise",
                       .repeats = true});
    options.push_back({"--pick", "WHICH", "Select one shader of a collection by id, title or number"});
    options.push_back({.name = "--allow-read",
                       .value_name = "DIR",
                       .help = "Let the shader read this directory, and search it for includes and media",
                       .short_name = "-I",
                       .repeats = true});
    return options;
}

LoadOptions read_load_options(const Arguments& arguments) {
    LoadOptions options{.pick = arguments.text("--pick").value_or(""),
                        .site = read_media_options(arguments).site,
                        .read_clipboard = read_clipboard};
    for (int channel = 0; channel < site_channel_count; ++channel) {
        for (const std::string& text : arguments.all(channel_option(channel))) {
            ChannelBinding binding = parse_binding(channel, text);
            if (binding.spec == text && text != "none") {
                options.channels[channel] = text;
            } else {
                options.bindings.push_back(std::move(binding));
            }
        }
    }
    for (const std::string& text : arguments.all("--sampler")) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw UsageError(fmt::format("--sampler: expected NAME=SPEC, not '{}'", text));
        options.bindings.push_back({.spec = text.substr(equals + 1), .sampler_name = text.substr(0, equals)});
    }
    for (const std::string& folder : arguments.all("--allow-read")) options.allowed_folders.emplace_back(folder);
    return options;
}

std::vector<std::string> accept_command_line(std::vector<std::string> words) {
    for (std::string& word : words) {
        const auto has_path = [&](const char* path) { return lower_case(word).find(path) != std::string::npos; };
        if (has_path("/view/") || has_path("/embed/") || has_path("/api/v1/")) word = without_key(word);
    }
    return get_command_line() = std::move(words);
}

std::string suggest_binding_command(const MissingBindingsError& error) {
    std::string command = "fragplay";
    for (const std::string& word : get_command_line()) command += " " + quote_for_shell(word);
    for (const ChannelBinding& binding : error.get_suggestions())
        command += fmt::format(" {} {}", channel_option(binding.channel), format_binding(binding));
    return fmt::format(
        "hint: the window asks for the bindings and saves them. Or check the likely ones in this command, and run "
        "it:\n{}",
        command);
}

Collection load_source(const std::string& source, const Arguments& arguments) {
    // A read from a pipe or a terminal cannot be cancelled. Loading writes only downloads, which stop within this time.
    const InterruptWatch watch([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        exit_immediately(static_cast<int>(report(Cancelled())));
    });
    Collection collection = load_projects(source, read_load_options(arguments));
    for (const std::string& failure : collection.failures) log::error(failure);
    return collection;
}

}  // namespace fragplay::player
