#include "window/ui/file_dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "platform/desktop.hpp"
#include "window/document/text.hpp"
#include "window/ui/widgets.hpp"

namespace fragplay::player::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* dialog_id = "file dialog";

}  // namespace

void FileDialog::enter(const fs::path& folder) {
    std::error_code ignored;
    folder_ = fs::weakly_canonical(folder, ignored);
    entries_.clear();
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        std::string name = entry.path().filename().string();
        if (!name.starts_with('.')) entries_.push_back({std::move(name), entry.is_directory(ignored)});
    }
    std::ranges::sort(entries_, [](const Entry& left, const Entry& right) {
        return left.is_folder != right.is_folder ? left.is_folder : in_natural_order(left.name, right.name);
    });
}

fs::path FileDialog::chosen_path() const {
    if (name_.starts_with("~/")) return get_home_directory() / name_.substr(2);
    return name_.empty() ? folder_ : (folder_ / name_).lexically_normal();
}

bool FileDialog::compose_entries() {
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing() - dp(4)});
    const Scope list(ImGui::EndChild);
    const Scope tight = with_spacing({});
    std::optional<fs::path> entered;
    bool is_chosen = false;
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(entries_.size()));
    while (visible.Step()) {
        for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            const bool is_selected = entry.name == name_;
            if (!row(entry.is_folder ? icon::folder : icon::file, entry.name, {}, is_selected)) continue;
            if (entry.is_folder) {
                entered = folder_ / entry.name;
            } else {
                is_chosen = is_selected;
                name_ = entry.name;
            }
        }
    }
    if (entered) {
        enter(*entered);
        ImGui::SetScrollY(0);
    }
    return is_chosen;
}

void FileDialog::compose(Player& player) {
    std::optional<PathRequest>& request = player.layout.path_request;
    if (!request) return;
    if (!ImGui::IsPopupOpen(dialog_id)) {
        enter(folder_.empty() ? "." : folder_);
        name_ = request->suggestion.string();
        ImGui::OpenPopup(dialog_id);
    }
    if (!begin_dialog(dialog_id, dp(600, 480))) return;
    const Scope dialog(ImGui::EndPopup);
    paragraph(request->title, color::text, Face::strong);
    if (icon_button(icon::up, "Parent directory")) enter(folder_.parent_path());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(shorten(folder_.string(), ImGui::GetContentRegionAvail().x), color::muted);
    // Only a request with a suggestion writes, and that is never left to a second click.
    const bool writes = !request->suggestion.empty();
    bool is_chosen = compose_entries() && !writes;

    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    is_chosen |= ImGui::InputTextWithHint("##name", "A name or a path; empty for this directory", &name_,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    std::error_code ignored;
    const bool replaces = writes && fs::is_regular_file(chosen_path(), ignored);
    if (replaces) is_chosen = false;
    ImGui::AlignTextToFramePadding();
    label(replaces ? "That file exists." : "", color::warning);
    align_right(dp(188));
    const bool is_cancelled = button(nullptr, "Cancel", Emphasis::plain, dp(90)) || is_escape_pressed();
    ImGui::SameLine();
    is_chosen |= button(nullptr, replaces ? "Replace" : request->verb, Emphasis::primary, dp(90));

    if (is_chosen) player.later([on_choice = request->on_choice, path = chosen_path()] { on_choice(path); });
    if (is_chosen || is_cancelled) {
        request.reset();
        ImGui::CloseCurrentPopup();
    }
}

}  // namespace fragplay::player::ui
