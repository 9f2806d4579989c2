#include "window/ui/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace fragplay::player::ui {
namespace {

constexpr std::array component_colors{color::danger, color::success, color::accent, color::muted};
/// More turns than this are thinned out, and have no dots.
constexpr int max_points = 1000;
constexpr int max_dots = 64;
constexpr double logarithmic_ratio = 500;

struct Axes {
    Rect area;
    int turns = 0;
    double low = 0;
    double high = 0;
    bool is_logarithmic = false;

    float x(int turn) const {
        return turns > 1 ? area.min.x + area.size().x * static_cast<float>(turn) / static_cast<float>(turns - 1)
                         : area.center().x;
    }
    float y(double value) const {
        if (high <= low) return area.max.y;
        const double share =
            is_logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
        return area.max.y - area.size().y * static_cast<float>(share);
    }
};

/// Linear ones take in zero. A march nears it by factors, which only a logarithmic scale shows.
Axes fit_axes(std::span<const TraceStep* const> steps, const Rect& area) {
    Axes axes{area, static_cast<int>(steps.size()), HUGE_VAL};
    for (const TraceStep* step : steps) {
        if (step == nullptr) continue;
        for (const double value : step->value) {
            if (!std::isfinite(value)) continue;
            axes.low = std::min(axes.low, value);
            axes.high = std::max(axes.high, value);
        }
    }
    axes.is_logarithmic = axes.low > 0 && axes.high > logarithmic_ratio * axes.low;
    if (!axes.is_logarithmic) axes.low = std::min(axes.low, 0.0);
    return axes;
}

void draw_component(std::span<const TraceStep* const> steps, std::size_t component, const Axes& axes) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::optional<ImVec2> previous;
    for (int turn = 0; turn < axes.turns; turn += 1 + axes.turns / max_points) {
        const TraceStep* step = steps[turn];
        if (step == nullptr || component >= step->value.size() || !std::isfinite(step->value[component])) {
            previous.reset();
            continue;
        }
        const ImU32 tint = step->value.size() == 1 ? color::accent : component_colors.at(component);
        const ImVec2 point(axes.x(turn), axes.y(step->value[component]));
        if (previous) canvas.AddLine(*previous, point, tint, dp(2));
        if (axes.turns <= max_dots || !previous) canvas.AddCircleFilled(point, dp(3), tint, 12);
        previous = point;
    }
}

}  // namespace

void plot(std::span<const TraceStep* const> steps, int& turn) {
    ImGui::InvisibleButton("plot", {std::max(ImGui::GetContentRegionAvail().x, dp(100)), dp(112)});
    if (!ImGui::IsItemVisible()) return;
    const Rect frame{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const Axes axes = fit_axes(steps, {frame.min + dp(72, 14), frame.max - dp(14, 14)});
    if (ImGui::IsItemActive()) {
        const float along = std::clamp((ImGui::GetMousePos().x - axes.area.min.x) / axes.area.size().x, 0.0F, 1.0F);
        turn = static_cast<int>(std::lround(along * static_cast<float>(axes.turns - 1)));
    }
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(frame.min, frame.max, color::backdrop, dp(6));
    for (const double level : {axes.low, axes.high}) {
        const float y = std::round(axes.y(level));
        canvas.AddRectFilled({axes.area.min.x, y}, {axes.area.max.x, y + 1}, color::raised);
        const std::string text = fmt::format("{:.3g}", level);
        draw_text({axes.area.min.x - dp(10) - text_width(text, Face::small), y - dp(8)}, text, color::muted,
                  Face::small);
    }
    if (axes.is_logarithmic) {
        draw_text({axes.area.min.x - dp(10) - text_width("log", Face::small), frame.center().y - dp(8)}, "log",
                  color::faint, Face::small);
    }
    canvas.AddRectFilled({axes.x(turn) - dp(1), frame.min.y + dp(6)}, {axes.x(turn) + dp(1), frame.max.y - dp(6)},
                         color::faint);
    for (std::size_t component = 0; component < component_colors.size(); ++component) {
        draw_component(steps, component, axes);
    }
}

}  // namespace fragplay::player::ui
