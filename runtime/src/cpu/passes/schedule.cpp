#include <algorithm>
#include <deque>

#include "cpu/passes/passes.hpp"

namespace fragplay::cpu {

namespace {

/// A region, in the tree of a function's regions.
struct Place {
    const Region* region = nullptr;
    const Statement* owner = nullptr;
    const Place* parent = nullptr;
    int depth = 0;
};

const Place* common_ancestor(const Place* a, const Place* b) {
    while (a != b) {
        if (a->depth < b->depth) std::swap(a, b);
        a = a->parent;
    }
    return a;
}

class Scheduler {
public:
    explicit Scheduler(Module& module) : module_(module), users_(module.value_count()) {}

    void run() {
        for (const Function& function : module_.functions) visit({.region = &function.body});
        // Users come after their operands, so going backward meets each node once all its users have a place.
        for (Value value = module_.value_count(); value-- > 0;) {
            if (users_[value] != nullptr) place(value);
        }
        for (const Function& function : module_.functions) {
            for_each_statement(function.body, [](Statement& statement) {
                std::reverse(statement.prelude.begin(), statement.prelude.end());
            });
        }
    }

private:
    void visit(const Place& given) {
        const Place& place = places_.emplace_back(given);
        for (const auto& statement : *place.region) {
            for (const Value input : statement->inputs) use(input, &place);
            if (!statement->body.empty()) visit({&statement->body, statement.get(), &place, place.depth + 1});
        }
    }

    void use(Value value, const Place* place) {
        if (module_.is_fixed(value) || module_[value].op == Op::pinned) return;
        users_[value] = users_[value] == nullptr ? place : common_ancestor(users_[value], place);
    }

    void place(Value value) {
        const Place* chosen = users_[value];
        for (const Place* outer = chosen; outer->owner != nullptr; outer = outer->parent) {
            if (module_.anchor(value) >= outer->owner->first_value) break;
            if (outer->owner->kind == Kind::loop) chosen = outer->parent;
        }
        for (const Value operand : module_[value].operands) use(operand, chosen);
        // Within a region, nodes keep the order in which the author wrote them.
        const auto next = std::partition_point(chosen->region->begin(), chosen->region->end(),
                                               [&](const auto& statement) { return statement->end_value <= value; });
        (*next)->prelude.push_back(value);
    }

    Module& module_;
    std::deque<Place> places_;
    /// For each node, the innermost region that holds all its users so far.
    std::vector<const Place*> users_;
};

}  // namespace

void schedule(Module& module) { Scheduler(module).run(); }

}  // namespace fragplay::cpu
