#include "window/ui/notices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "window/actions.hpp"
#include "window/ui/bars.hpp"
#include "window/ui/channel_picker.hpp"

namespace fragplay::player::ui {
namespace {

constexpr std::size_t max_errors_shown = 3;
constexpr std::size_t max_message_bytes = 1500;

std::string place_of(const SourceLocation& location) {
    std::string place = std::filesystem::path(location.file).filename().string();
    if (location.line > 0) place += fmt::format(":{}", location.line);
    if (location.column > 0) place += fmt::format(":{}", location.column);
    return place;
}

/// The line, scrolled so that the column is in sight, with a mark under it.
void compose_source_line(const Diagnostic& diagnostic) {
    std::string line = diagnostic.source_line;
    if (line.empty()) return;
    std::ranges::replace(line, '\t', ' ');
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    const std::size_t column = std::min<std::size_t>(std::max(diagnostic.location.column, 1) - 1, line.size());
    const ImVec2 padding = dp(10, 8);
    const float width = ImGui::GetContentRegionAvail().x;
    const float letter = text_width("m", Face::mono);
    const auto letters_before = static_cast<std::size_t>(std::max(width / letter * 0.7F, 0.0F));
    const std::size_t first = std::min(column, std::max(indent, column - std::min(column, letters_before)));

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, get_font_size(Face::mono) + 2 * padding.y});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), color::backdrop, dp(6));
    const std::string_view shown = std::string_view(line).substr(first, max_message_bytes);
    draw_text(corner + padding, shorten(shown, width - 2 * padding.x, Face::mono), color::text, Face::mono);
    if (diagnostic.location.column == 0) return;
    const ImVec2 mark =
        corner + padding + ImVec2(text_width(shown.substr(0, column - first), Face::mono), get_font_size(Face::mono));
    canvas.AddRectFilled(mark, mark + ImVec2(letter, dp(2)), color::danger);
}

void compose_error_heading(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    label(icon::error, color::danger);
    ImGui::SameLine();
    label(shorten(text, ImGui::GetContentRegionAvail().x - dp(230), Face::strong), color::danger, Face::strong);
}

/// By its name, as the passes may have changed since the shader was compiled.
void compose_offer(Player& player, const std::string& pass_name, int channel, TextureShape shape) {
    const std::vector<Pass>& passes = player.workspace.project()->passes;
    const auto pass = std::ranges::find(passes, pass_name, &Pass::name);
    if (pass != passes.end()) compose_channel_offer(player, pass - passes.begin(), channel, shape);
}

void compose_diagnostic(Player& player, const Diagnostic& diagnostic) {
    compose_error_heading(place_of(diagnostic.location));
    if (!player.layout.shows_editor) {
        align_right(button_width(icon::code, "Fix") + button_width(icon::external, "Open in editor") + dp(8));
        if (button(icon::code, "Fix", Emphasis::primary)) action::edit_at(player, diagnostic.location);
        ImGui::SameLine();
        if (button(icon::external, "Open in editor")) {
            player.later([&player, location = diagnostic.location] { action::edit_externally_at(player, location); });
        }
    }
    // The buttons below take the place of the advice that follows a semicolon.
    const std::size_t length = diagnostic.misread_channel ? diagnostic.message.find(';') : max_message_bytes;
    paragraph(std::string_view(diagnostic.message).substr(0, length), color::text);
    compose_source_line(diagnostic);
    if (const auto& misread = diagnostic.misread_channel) {
        compose_offer(player, misread->pass, misread->channel, misread->wanted);
    }
}

void no_buttons() {}

}  // namespace

Scope Notices::begin_card() {
    const std::string id = fmt::format("notice {}", count_++);
    return begin_box(
        id.c_str(),
        {.position = room_.min, .size = {room_.size().x, 0}, .padding = dp(14, 10), .background = color::surface});
}

void Notices::end_card() { room_.min.y += ImGui::GetWindowHeight() + dp(8); }

template <typename Buttons>
void Notices::advise(const char* glyph, ImU32 tint, const std::string& text, const Buttons& buttons) {
    if (dismissed_.contains(text) || room_.size().y < dp(40)) return;
    const Scope card = begin_card();
    ImGui::AlignTextToFramePadding();
    label(glyph, tint);
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - icon_button_size());
    label(text);
    ImGui::PopTextWrapPos();
    buttons();
    ImGui::EndGroup();
    align_right(icon_button_size());
    if (icon_button(icon::close, "Dismiss")) dismissed_.insert(text);
    end_card();
}

void Notices::compose_problem(Player& player, const BuildError& problem) {
    const Scope card = begin_card();
    std::size_t errors = 0;
    for (const Diagnostic& diagnostic : problem.diagnostics) {
        if (diagnostic.severity != Severity::error || ++errors > max_errors_shown) continue;
        const Scope unique = with_id(static_cast<int>(errors));
        compose_diagnostic(player, diagnostic);
    }
    if (errors > max_errors_shown) label(fmt::format("and {} more", errors - max_errors_shown), color::muted);
    if (errors == 0) {
        compose_error_heading("This shader cannot play");
        paragraph(std::string_view(problem.message).substr(0, max_message_bytes), color::text);
    }
    end_card();
}

void Notices::compose_recovery(Player& player) {
    const Document& document = player.workspace.document();
    for (const std::filesystem::path& file : document.get_conflicts()) {
        const Scope card = begin_card();
        paragraph(fmt::format("{} has changed on disk, and has unsaved edits here.", file.filename().string()),
                  color::warning);
        const auto offer = [&](std::string_view text, bool keeps_own_text) {
            if (!button(nullptr, text)) return;
            player.later([&player, file, keeps_own_text] {
                player.workspace.edit([&](Document& edited) { edited.resolve_conflict(file, keeps_own_text); });
            });
        };
        offer("Keep my edits", true);
        flow(button_width(nullptr, "Reload from disk"));
        offer("Reload from disk", false);
        end_card();
    }
    if (document.has_crashed()) {
        advise(icon::warning, color::warning,
               "fragplay ended while compiling this code, so it has not been run. You can edit it first.", [&] {
                   if (button(icon::play, "Run", Emphasis::primary))
                       player.later([&player] { player.workspace.compile_now(); });
                   ImGui::SameLine();
                   if (button(icon::code, "Edit")) action::edit_at(player, {});
               });
    } else if (document.is_recovered() && !player.layout.presenting) {
        advise(icon::history, color::accent, "Your unsaved changes have been restored.", [&] {
            if (button(icon::remove, "Discard them")) player.later([&player] { action::discard_changes(player); });
        });
    }
}

void Notices::compose_advice(Player& player) {
    const Workspace& workspace = player.workspace;
    const Shader* shader = workspace.shader().get();
    if (shader == nullptr || workspace.get_error() || workspace.get_missing_bindings()) return;
    for (const UnboundChannel& unbound : shader->unbound_channels) {
        const std::string& pass = shader->project.passes[unbound.pass].name;
        const std::string text = fmt::format("{} reads iChannel{}, but nothing is bound to it.", pass, unbound.channel);
        advise(icon::info, color::accent, text,
               [&] { compose_offer(player, pass, unbound.channel, TextureShape::flat); });
    }

    const bool microphone = workspace.has_input(InputKind::microphone);
    const bool webcam = workspace.has_input(InputKind::webcam);
    if ((microphone || webcam) && !workspace.allows_devices()) {
        const char* devices = microphone && webcam ? "microphone and webcam" : webcam ? "webcam" : "microphone";
        advise(icon::info, color::accent, fmt::format("This shader would like to use your {}.", devices), [&] {
            if (button(nullptr, "Allow", Emphasis::primary))
                player.later([&player] { player.workspace.allow_devices(); });
        });
    }

    const Status& status = player.playback.status();
    if (status.document != workspace.get_document_id()) return;
    if (!status.stand_ins.empty()) {
        std::string text = "Showing placeholders, so the image may differ from the author's:";
        for (const std::string& item : status.stand_ins) text += "\n" + item;
        advise(icon::warning, color::warning, text, no_buttons);
    }
    if (!status.keyframe_error.empty()) {
        advise(icon::warning, color::warning, "The keyframes are ignored: " + status.keyframe_error, no_buttons);
    }
    if (!status.sound_error.empty()) advise(icon::warning, color::warning, status.sound_error, no_buttons);
}

void Notices::compose(Player& player, const Rect& stage) {
    const Workspace& workspace = player.workspace;
    if (std::exchange(document_, workspace.get_document_id()) != workspace.get_document_id()) dismissed_.clear();
    count_ = 0;
    const float top = bar_height() + bar_margin() + dp(8);
    room_ = {{stage.min.x + bar_margin(), top}, {std::min(stage.max.x - bar_margin(), dp(640)), stage.max.y}};

    const std::string& failure = player.playback.status().error;
    std::optional<BuildError> problem = workspace.get_error();
    if (!problem && !failure.empty() && !workspace.is_building()) problem = BuildError{failure};
    if (!player.layout.hidden || !problem) problem_seen_ = problem ? problem->message : "";
    if (!player.layout.hidden || workspace.document().has_crashed()) compose_recovery(player);
    // The editor shows the errors that an edit fixes.
    const auto needs_binding = [](const Diagnostic& diagnostic) { return diagnostic.misread_channel.has_value(); };
    const bool is_in_editor = player.layout.shows_editor && workspace.get_error() && !workspace.get_tabs().empty() &&
                              std::ranges::none_of(problem->diagnostics, needs_binding);
    if (problem && (player.layout.hidden ? problem->message != problem_seen_ : !is_in_editor))
        compose_problem(player, *problem);
    if (!player.layout.hidden) compose_advice(player);
}

void compose_toast(const char* glyph, ImU32 tint, std::string_view text) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const Scope box = begin_box("toast", {.position = {window.x / 2, window.y - bar_height() - 2 * bar_margin()},
                                          .anchor = {0.5F, 1},
                                          .padding = dp(14, 10),
                                          .background = color::raised,
                                          .flags = ImGuiWindowFlags_NoInputs});
    label(glyph, tint);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(std::min(window.x - dp(48), dp(680)));
    label(text.substr(0, max_message_bytes));
    ImGui::PopTextWrapPos();
}

}  // namespace fragplay::player::ui
