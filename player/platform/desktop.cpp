#include "platform/desktop.hpp"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "fragplay/error.hpp"
#include "fragplay/strings.hpp"
#include "platform/conventions.hpp"

namespace fragplay::player {
namespace {

using Words = std::vector<std::string>;

/// How an editor is told a place.
enum class Place { plus_line, colons, goto_colons, line_option };

struct Editor {
    std::string_view name;
    Place place;
    bool in_terminal = false;
};

/// With none named, the first of the graphical ones that is installed is used.
constexpr std::array<Editor, 26> known_editors{{
    {"code", Place::goto_colons},
    {"codium", Place::goto_colons},
    {"code-insiders", Place::goto_colons},
    {"cursor", Place::goto_colons},
    {"subl", Place::colons},
    {"zed", Place::colons},
    {"kate", Place::line_option},
    {"kwrite", Place::line_option},
    {"mousepad", Place::line_option},
    {"gedit", Place::plus_line},
    {"geany", Place::plus_line},
    {"gvim", Place::plus_line},
    {"pluma", Place::plus_line},
    {"xed", Place::plus_line},
    {"gnome-text-editor", Place::plus_line},
    {"clion", Place::line_option},
    {"emacs", Place::plus_line},
    {"emacsclient", Place::plus_line},
    {"vi", Place::plus_line, true},
    {"vim", Place::plus_line, true},
    {"nvim", Place::plus_line, true},
    {"nano", Place::plus_line, true},
    {"micro", Place::plus_line, true},
    {"kak", Place::plus_line, true},
    {"hx", Place::colons, true},
    {"editor", Place::plus_line, true},
}};

/// The user's editor command, split as a shell would, but with nothing run.
Words editor_command() {
    for (const char* variable : {"FRAGPLAY_EDITOR", "VISUAL", "EDITOR"}) {
        const char* text = std::getenv(variable);
        if (text == nullptr) continue;
        const std::optional<Words> arguments = split_command(text);
        if (!arguments) throw Error(fmt::format("${} is not a plain command", variable));
        if (!arguments->empty()) return *arguments;
    }
    // Not xdg-open: it knows no line, and would run a stranger's file that is named like a launcher.
    const auto* found = std::ranges::find_if(known_editors, [](const Editor& each) {
        return !each.in_terminal && find_editor_program(std::string(each.name));
    });
    return {found != known_editors.end() ? std::string(found->name) : get_default_editor()};
}

Words place_arguments(Place place, const std::string& file, int line, int column) {
    const std::string with_colons = fmt::format("{}:{}:{}", file, line, column);
    switch (place) {
        case Place::plus_line: return {fmt::format("+{}", line), file};
        case Place::colons: return {with_colons};
        case Place::goto_colons: return {"--goto", with_colons};
        case Place::line_option: return {"--line", std::to_string(line), file};
    }
    return {file};
}

/// Spawns a child in its own session and reports libuv's status. Returns when it has exited and been reaped.
void run_detached_child(Words command, std::promise<int> spawn_status) {
    std::vector<char*> arguments;
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    std::array<uv_stdio_container_t, 3> stdio{{{UV_IGNORE}, {UV_INHERIT_FD, {.fd = 1}}, {UV_INHERIT_FD, {.fd = 2}}}};
    const uv_process_options_t options{.file = arguments[0],
                                       .args = arguments.data(),
                                       .flags = UV_PROCESS_DETACHED,
                                       .stdio_count = static_cast<int>(stdio.size()),
                                       .stdio = stdio.data()};
    uv_loop_t loop{};
    if (const int status = uv_loop_init(&loop); status < 0) return spawn_status.set_value(status);
    uv_process_t child{};
    spawn_status.set_value(uv_spawn(&loop, &child, &options));
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_close(reinterpret_cast<uv_handle_t*>(&child), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}

[[noreturn]] void fail_to_start(const std::string& program, int status) {
    throw Error(fmt::format("cannot start {}: {}. Set FRAGPLAY_EDITOR to your editor's command.", program,
                            uv_strerror(status)));
}

void start_detached(const Words& command) {
    std::promise<int> promise;
    std::future<int> spawn_status = promise.get_future();
    std::thread(run_detached_child, command, std::move(promise)).detach();
    if (const int status = spawn_status.get(); status < 0) fail_to_start(command[0], status);
}

}  // namespace

void open_in_editor(const std::filesystem::path& file, int line, int column) {
    Words words = editor_command();
    const std::string name = lower_case(std::filesystem::path(words[0]).stem().string());
    const std::optional<std::string> program = find_editor_program(words[0]);
    if (!program) fail_to_start(words[0], UV_ENOENT);
    words[0] = *program;
    // An absolute path cannot be taken for an option.
    const std::string path = std::filesystem::absolute(file).string();
    const auto* editor = std::ranges::find(known_editors, name, &Editor::name);
    if (editor == known_editors.end()) {
        words.push_back(path);
    } else {
        const Words place = place_arguments(editor->place, path, std::max(line, 1), std::max(column, 1));
        words.insert(words.end(), place.begin(), place.end());
        const Words prefix = editor->in_terminal ? get_terminal_prefix() : Words();
        words.insert(words.begin(), prefix.begin(), prefix.end());
    }
    start_detached(words);
}

std::filesystem::path get_home_directory() {
    std::array<char, 4096> path{};
    std::size_t size = path.size();
    return uv_os_homedir(path.data(), &size) == 0 ? path.data() : "";
}

}  // namespace fragplay::player
