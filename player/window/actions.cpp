#include "window/actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "fragplay/tunables.hpp"
#include "platform/desktop.hpp"
#include "window/document/drafts.hpp"
#include "window/document/edits.hpp"
#include "window/document/history.hpp"
#include "window/document/text.hpp"

namespace fragplay::player::action {
namespace {

/// In the interface's own units. In a narrower window a lesson opens without its notes.
constexpr float roomy_width = 960;

/// Returning to this entry of the playlist then finds the edits, even if they have moved to another directory.
void leave_document(Player& player) {
    if (!player.workspace.is_open()) return;
    if (player.focus.capturing) toggle_capture(player);
    player.workspace.flush();
    if (!player.layout.shows_gallery) player.save_thumbnail();
    const Source& source = player.workspace.document().get_source();
    if (source.location != player.playlist.current().location) player.playlist.redirect_current(source);
}

void open_current(Player& player, Settings settings = {}) {
    player.open_requests_done = ++player.open_requests;
    player.workspace.open(player.playlist.current(), std::move(settings));
    player.focus = {};
    player.layout.shows_gallery = false;
    player.playback.controls.loop.reset();
}

void move_in_playlist(Player& player, int steps) {
    if (player.playlist.size() < 2) return;
    leave_document(player);
    player.playlist.move(steps);
    player.paused = false;
    try {
        open_current(player);
    } catch (const Error&) {
        player.playlist.move(-steps);
        throw;
    }
}

/// At the first error, else at the top of the focused pass.
SourceLocation get_edit_location(const Player& player) {
    const std::optional<BuildError>& error = player.workspace.get_error();
    if (const Diagnostic* first = error ? error->first_error() : nullptr) return first->location;
    if (const std::shared_ptr<const Project>& project = player.workspace.project()) {
        return {get_code_name(project->passes.at(player.focused_pass())), 1, 1};
    }
    if (player.workspace.get_tabs().empty()) throw Error("no shader is open");
    return {player.workspace.get_tabs().front().code_name, 1, 1};
}

void open_when_found(Player& player, std::function<std::vector<Source>()> find) {
    player.finder.post([&player, find = std::move(find), request = ++player.open_requests] {
        std::packaged_task<std::vector<Source>()> search(find);
        search();
        player.later([&player, request, found = search.get_future().share()] {
            if (request != player.open_requests) return;
            player.open_requests_done = request;
            open_sources(player, found.get());
            player.paused = false;
        });
    });
}

std::string clipboard_text(const Player& player) {
    std::string text = player.window.clipboard();
    if (trim(text).empty()) throw Error("the clipboard holds no text");
    return text;
}

const Project& open_project(const Player& player) {
    if (!player.workspace.project()) throw Error("no shader is open");
    return *player.workspace.project();
}

void change_speed(Player& player, int steps) {
    double& speed = player.playback.controls.speed;
    const auto index = std::ranges::lower_bound(speeds, speed) - speeds.begin() + steps;
    speed = speeds.at(std::clamp<std::ptrdiff_t>(index, 0, std::ssize(speeds) - 1));
}

/// The first that the pass reads in vain, else the first that is free.
int channel_for_drop(const Player& player) {
    const std::size_t pass = player.focused_pass();
    const auto is_free = [&](int channel) {
        return std::ranges::count(open_project(player).passes[pass].inputs, channel, &Input::channel) == 0;
    };
    if (const Shader* shader = player.workspace.shader().get()) {
        for (const UnboundChannel& unbound : shader->unbound_channels) {
            if (unbound.pass == pass && is_free(unbound.channel)) return unbound.channel;
        }
    }
    for (int channel = 0; channel < site_channel_count; ++channel) {
        if (is_free(channel)) return channel;
    }
    throw Error("every channel of this pass is bound: free one in the Passes panel");
}

void pause(Player& player) {
    player.paused = true;
    player.update_controls();
}

}  // namespace

void open_sources(Player& player, std::vector<Source> sources, Settings settings) {
    const Source& first = sources.front();
    const bool is_roomy = static_cast<float>(player.window.size().width) >= roomy_width * player.window.scale();
    Layout& layout = player.layout;
    if (first.example() != nullptr && is_roomy && !layout.presenting && !layout.hidden && !layout.shows_editor &&
        layout.panel == Panel::none) {
        layout.panel = Panel::values;
    }
    if (!is_draft(first.location)) add_recent(first.location);
    leave_document(player);
    player.playlist = Playlist(std::move(sources));
    open_current(player, std::move(settings));
}

void open_locations(Player& player, std::vector<std::string> locations) {
    open_when_found(player, [locations = std::move(locations), options = player.load_options] {
        std::vector<Source> all;
        for (const std::string& location : locations) {
            for (Source& source : find_sources(location, options)) all.push_back(std::move(source));
        }
        return all;
    });
}

void drop(Player& player, std::vector<std::string> paths) {
    const auto is_media = [](const std::string& path) { return kind_of_file(path).has_value(); };
    if (!std::ranges::all_of(paths, is_media)) return open_locations(player, std::move(paths));
    const std::string pass = open_project(player).passes[player.focused_pass()].name;
    std::string channels;
    for (const std::string& path : paths) {
        const int channel = channel_for_drop(player);
        bind_spec(player.workspace, player.focused_pass(), channel, path);
        channels += fmt::format("{}iChannel{}", channels.empty() ? "" : ", ", channel);
    }
    player.show_toast(fmt::format("Bound to {} of {}", channels, pass));
}

void choose_file(Player& player) {
    player.layout.path_request = {
        "Open a shader, a directory or a playlist", "Open", "",
        [&player](const std::filesystem::path& path) { open_locations(player, {path.string()}); }};
}

void paste(Player& player) {
    open_when_found(player, [text = clipboard_text(player), options = player.load_options] {
        return paste_sources(text, options);
    });
}

void create_shader(Player& player) {
    player.layout.panel = Panel::none;
    player.paused = false;
    open_sources(player, {create_starter_draft()});
    edit_at(player, {});
}

void delete_draft(Player& player, const std::filesystem::path& draft) {
    std::error_code ignored;
    const bool is_open =
        player.workspace.is_open() &&
        std::filesystem::equivalent(player.workspace.document().get_draft_directory().value_or(""), draft, ignored);
    if (is_open) discard_changes(player);
    discard_draft(draft);
}

void next(Player& player) { move_in_playlist(player, 1); }

void previous(Player& player) { move_in_playlist(player, -1); }

void paste_into_pass(Player& player) {
    if (!player.workspace.project()) return paste(player);
    const std::string name = open_project(player).passes[player.focused_pass()].name;
    replace_pass_code(player.workspace, player.focused_pass(),
                      code_text(pasted_code(clipboard_text(player), "pasted")));
    player.show_toast("Pasted into " + name + ". Ctrl+Z undoes it.");
}

void undo(Player& player) {
    player.workspace.edit(&Document::undo);
    player.show_toast("Undone");
}

void copy_for_shadertoy(Player& player) {
    open_project(player);
    const Pass pass = player.workspace.document().load().passes.at(player.focused_pass());
    player.window.set_clipboard(with_tunable_values(code_text(pass.code), player.workspace.tuning().values()));
    player.show_toast("Copied " + pass.name + " for Shadertoy");
}

void save(Player& player) {
    if (!player.workspace.is_open()) throw Error("no shader is open");
    if (!save_in_place(player.workspace)) return save_as(player);
    player.show_toast("Saved");
}

void save_as(Player& player) {
    open_project(player);
    player.layout.path_request = {"Save as a project directory", "Save", unused_path(output_name(player), ""),
                                  [&player](const std::filesystem::path& directory) {
                                      save_as_project(player.workspace, directory);
                                      player.show_toast("Saved " + directory.string());
                                  }};
}

void confirm_bindings(Player& player) {
    if (!player.workspace.get_missing_bindings()) return;
    save_bindings(player.workspace);
    player.show_toast("Saved the bindings");
}

void discard_changes(Player& player) { player.workspace.edit(&Document::discard); }

void toggle_editor(Player& player) {
    Layout& layout = player.layout;
    if (layout.shows_editor && !layout.hidden) {
        layout.shows_editor = false;
        layout.editor_target.reset();
    } else if (player.workspace.is_open()) {
        if (layout.panel == Panel::values) layout.panel = Panel::none;
        edit_at(player, {});
    }
}

void edit(Player& player) { edit_at(player, get_edit_location(player)); }

void edit_at(Player& player, const SourceLocation& location) {
    Layout& layout = player.layout;
    layout.shows_editor = true;
    layout.hidden = layout.shows_gallery = false;
    layout.editor_target = location;
}

void edit_externally(Player& player) { edit_externally_at(player, get_edit_location(player)); }

void edit_externally_at(Player& player, const SourceLocation& location) {
    const SourceLocation editable = make_editable(player.workspace, location);
    if (editable.file.empty()) throw Error("this pass has no code");
    open_in_editor(editable.file, editable.line, editable.column);
}

void toggle_pause(Player& player) { player.paused = !player.paused; }

void rewind(Player& player) { player.playback.rewind(); }

void step_forward(Player& player) {
    pause(player);
    player.playback.step_forward();
}

void step_back(Player& player) {
    pause(player);
    player.playback.step_back();
}

void toggle_loop(Player& player) {
    std::optional<TimeSpan>& loop = player.playback.controls.loop;
    loop = loop ? std::nullopt : std::optional(TimeSpan{0, player.focus.timeline_seconds});
}

void faster(Player& player) { change_speed(player, 1); }

void slower(Player& player) { change_speed(player, -1); }

void toggle_mute(Player& player) { player.playback.controls.muted = !player.playback.controls.muted; }

void toggle_panel(Player& player, Panel panel) {
    Layout& layout = player.layout;
    layout.panel = layout.panel == panel && !layout.hidden ? Panel::none : panel;
    layout.hidden = false;
}

void toggle_gallery(Player& player) {
    if (!player.layout.shows_gallery) {
        player.workspace.flush();
        player.save_thumbnail();
    }
    player.layout.shows_gallery = !player.layout.shows_gallery || !player.workspace.is_open();
}

void toggle_full_screen(Player& player) { player.window.set_full_screen(!player.window.full_screen()); }

void toggle_presenting(Player& player) {
    Layout& layout = player.layout;
    layout.presenting = !layout.presenting;
    layout.panel = Panel::none;
    player.window.set_full_screen(layout.presenting);
}

void toggle_comparing(Player& player) {
    std::optional<Tuning>& pinned = player.focus.pinned;
    if (pinned || !player.workspace.shader()) {
        pinned.reset();
        return player.playback.unpin();
    }
    pinned = player.workspace.tuning();
    player.playback.pin();
}

void go_back(Player& player) {
    Layout& layout = player.layout;
    if (layout.shows_gallery) {
        toggle_gallery(player);
    } else if (layout.hidden) {
        layout.hidden = false;
    } else if (layout.panel != Panel::none) {
        layout.panel = Panel::none;
    } else if (layout.shows_editor) {
        toggle_editor(player);
    } else {
        layout.presenting = false;
        player.window.set_full_screen(false);
    }
}

void probe(Player& player, Pixel pixel) {
    player.paused = true;
    if (!player.layout.shows_editor) player.layout.panel = Panel::probe;
    player.layout.hidden = false;
    player.focus.probed_pixel = pixel;
}

void screenshot(Player& player) {
    player.exporter.save(player.playback.read_image(), unused_path(output_name(player), ".png"));
}

void toggle_capture(Player& player) {
    Focus& focus = player.focus;
    focus.capturing = !focus.capturing && player.workspace.shader();
    if (focus.capturing) {
        player.paused = false;
        player.playback.start_input_recording();
    } else if (player.workspace.shader()) {
        focus.input_recording = unused_path(output_name(player), ".performance");
        player.exporter.save(player.playback.finish_input_recording(), focus.input_recording);
    }
}

std::string output_name(const Player& player) {
    const Workspace& workspace = player.workspace;
    const bool is_named = workspace.project() && !workspace.document().is_standalone_draft();
    return is_named ? workspace.project()->name : "shader";
}

}  // namespace fragplay::player::action
