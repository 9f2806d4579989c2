#include "window/document/trace_outline.hpp"

#include <algorithm>

namespace fragplay::player {
namespace {

using Kind = TraceNode::Kind;

/// Recursive descent over the steps, whose call depths and loop turns say where each level begins and ends.
class Outliner {
public:
    explicit Outliner(const std::vector<TraceStep>& steps) : steps_(steps) {}

    /// Takes the steps that belong to one call or one turn.
    TraceNode read_body(Kind kind, int calls, const std::vector<int>& turns) {
        TraceNode body{.kind = kind, .first = next_};
        const TraceStep* previous = nullptr;
        while (next_ < steps_.size() && is_within(steps_[next_], calls, turns)) {
            const TraceStep& step = steps_[next_];
            if (step.iterations.size() > turns.size()) {
                body.children.push_back(read_loop(calls, turns));
            } else if (step.call_depth > calls) {
                body.children.push_back(read_body(Kind::call, calls + 1, turns));
            } else if (previous != nullptr && previous->function != step.function && kind == Kind::call) {
                break;
            } else {
                body.children.push_back({.kind = Kind::step, .first = next_, .last = next_});
                previous = &steps_[next_++];
            }
            if (has_returned(calls)) break;
        }
        body.last = next_ - 1;
        return body;
    }

private:
    static bool is_within(const TraceStep& step, int calls, const std::vector<int>& turns) {
        return step.call_depth >= calls && step.iterations.size() >= turns.size() &&
               std::equal(turns.begin(), turns.end(), step.iterations.begin());
    }

    bool has_returned(int calls) const {
        const TraceStep& last = steps_[next_ - 1];
        return calls > 0 && last.call_depth == calls && last.variable == "return";
    }

    TraceNode read_loop(int calls, const std::vector<int>& outer) {
        TraceNode loop{.kind = Kind::loop, .first = next_};
        std::vector<int> turns = outer;
        turns.push_back(-1);
        while (next_ < steps_.size() && is_within(steps_[next_], calls, outer)) {
            const std::vector<int>& running = steps_[next_].iterations;
            if (running.size() == outer.size() || running[outer.size()] <= turns.back()) break;
            turns.back() = running[outer.size()];
            loop.children.push_back(read_body(Kind::turn, calls, turns));
            if (has_returned(calls)) break;
        }
        loop.last = next_ - 1;
        return loop;
    }

    const std::vector<TraceStep>& steps_;
    std::size_t next_ = 0;
};

}  // namespace

TraceNode outline(const Trace& trace) {
    if (trace.steps.empty()) return {};
    TraceNode root = Outliner(trace.steps).read_body(Kind::turn, 0, {});
    const auto begin = root.children.begin();
    const auto entry = std::ranges::find_if(root.children, [&](const TraceNode& node) {
        return node.kind != Kind::step || !trace.steps[node.first].function.empty();
    });
    if (entry == begin) return root;
    TraceNode globals{.last = std::prev(entry)->last, .children = {begin, entry}};
    root.children.insert(root.children.erase(begin, entry), std::move(globals));
    return root;
}

std::vector<const TraceStep*> values_by_turn(const Trace& trace, const TraceNode& loop, const TraceStep& like) {
    std::vector<const TraceStep*> values;
    for (const TraceNode& turn : loop.children) {
        const TraceStep*& found = values.emplace_back(nullptr);
        for (std::size_t index = turn.first; index <= turn.last; ++index) {
            const TraceStep& step = trace.steps[index];
            if (step.variable == like.variable && step.location == like.location) found = &step;
        }
    }
    return values;
}

}  // namespace fragplay::player
