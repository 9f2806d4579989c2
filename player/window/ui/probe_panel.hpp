// What one pixel computed, line by line, through its loops and calls.
#pragma once

#include <map>
#include <span>

#include "window/document/trace_outline.hpp"
#include "window/player.hpp"

namespace fragplay::player::ui {

class ProbePanel {
public:
    void compose(Player& player);

private:
    void follow(const Player& player);
    void compose_summary(Player& player) const;
    void compose_body(const TraceNode& body, int call_depth);
    void compose_step(const TraceStep& step);
    void compose_call(const TraceNode& call, int call_depth);
    void compose_loop(const TraceNode& loop, int call_depth);
    /// Gives the room that is left at the end of the line; none if the line is already there.
    float compose_line(const SourceLocation& location);
    void compose_calling_line(std::span<const TraceNode> rest);
    const std::string& callee(const TraceNode& call) const;
    bool holds_first_nan(const TraceNode& node) const;
    const TraceStep& plotted_step(const TraceNode& loop, int call_depth) const;

    std::shared_ptr<const Trace> trace_;
    TraceNode outline_;
    /// An index into the trace's steps.
    std::optional<std::size_t> first_nan_;
    /// A new trace opens the calls and turns that lead to its first NaN, and scrolls there.
    bool reveals_nan_ = false;
    std::shared_ptr<const Shader> shader_;
    /// They point into `shader_`.
    std::map<std::pair<std::string, int>, std::string_view> lines_;
    /// The step that the user last clicked: each loop that sets the same variable there plots it.
    std::optional<TraceStep> chosen_;
    /// The line above the step being laid out.
    SourceLocation line_shown_;
};

}  // namespace fragplay::player::ui
