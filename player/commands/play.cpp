#include "commands/commands.hpp"
#include "commands/media_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/source_options.hpp"
#include "fragplay/log.hpp"
#include "fragplay/record.hpp"
#include "platform/process.hpp"
#include "window/application.hpp"

namespace fragplay::player {
namespace {

std::vector<Option> window_options() {
    return {
        {"--size", "WxH", "The window's size in pixels, iResolution (default 1280x720)"},
        {"--scale", "N", "The interface's scale, such as 2 (default: the desktop's)"},
        {"--edit", "", "Open with the editor shown and focused; with no source, on a new shader"},
        {"--fullscreen", "", "Start in full screen"},
        {"--present", "", "Start in full screen, with the title and the notes"},
        {"--hide-interface", "", "Start with the image alone; H shows the interface"},
        {"--start", "S", "Start at this time; a shader with state is pre-rolled to it"},
        {"--performance", "FILE", "Replay an input recording: the mouse, keys and tunables"},
        {"--fps", "N", "Limit the frame rate (default: the display's refresh rate)"},
        {"--paused", "", "Start paused"},
        {"--mute", "", "Start without sound"},
        {"--full-resolution", "", "Never lower the resolution of a slow shader"},
    };
}

/// An invalid setting is wrong usage. An error in the source is for the window to show.
void validate_settings(const PlayerOptions& options) {
    if (options.compile.settings.empty()) return;
    if (options.sources.empty()) throw UsageError("--set needs a SOURCE");
    try {
        compile(options.sources.front().load(options.load), options.compile);
    } catch (const CompileError&) {
        log::debug("--set applies once the code compiles");
    }
}

PlaybackStart read_playback_start(const Arguments& arguments) {
    PlaybackStart start{.time = arguments.number("--start", 0, max_seek_seconds).value_or(0)};
    if (const std::optional<std::string> file = arguments.text("--performance")) {
        if (arguments.operands.empty()) throw UsageError("--performance needs a SOURCE");
        start.input_recording = load_performance(*file);
    }
    return start;
}

/// The options that say how to load and draw any shader, and so apply to its recordings too.
decltype(Arguments::options) read_record_defaults(const Arguments& arguments) {
    std::vector<std::string> names{"--allow-read", "--define", "--performance"};
    for (const Option& option : join({media_options(), engine_options()})) names.push_back(option.name);
    decltype(Arguments::options) defaults;
    for (const std::string& name : names) {
        if (arguments.has(name)) defaults[name] = arguments.all(name);
    }
    return defaults;
}

ExitStatus play(const Arguments& arguments) {
    close_unused_console();
    PlayerOptions options{
        .window = {.size = read_size(arguments),
                   .scale = arguments.number("--scale", 0.5, 4),
                   .full_screen = arguments.has("--fullscreen") || arguments.has("--present")},
        .engine = read_engine_options(arguments),
        .load = read_load_options(arguments),
        .media = read_media_options(arguments),
        .compile = read_compile_options(arguments),
        .start = read_playback_start(arguments),
        .record_commands = {render_command(), filter_command()},
        .record_defaults = read_record_defaults(arguments),
        .shows_editor = arguments.has("--edit"),
        .paused = arguments.has("--paused"),
        .muted = arguments.has("--mute"),
        .hides_interface = arguments.has("--hide-interface"),
        .presenting = arguments.has("--present"),
        .may_lower_resolution = !arguments.has("--full-resolution"),
    };
    if (const auto rate = arguments.text("--fps")) options.max_frame_rate = parse_frame_rate(*rate).per_second();
    for (const std::string& location : arguments.operands) {
        for (Source& source : find_sources(location, options.load)) options.sources.push_back(std::move(source));
    }
    // These were about the command line's sources, not those that are opened later.
    options.load.channels.clear();
    options.load.bindings.clear();
    options.load.pick.clear();
    options.load.read_clipboard = nullptr;
    validate_settings(options);
    run_window(options);
    return ExitStatus::done;
}

}  // namespace

Command play_command() {
    return {.name = "play",
            .summary = "Play and edit shaders in a window; with no source, show the gallery",
            .operands = source_operands(0, Operands::any_number),
            .options = join({window_options(), source_options(), tunable_options(), media_options(), engine_options()}),
            .run = play};
}

}  // namespace fragplay::player
