#include "cpu/ir/builder.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace fragplay::cpu {

namespace {

/// Up to this cost, computing both sides of a branch is quicker than asking which of them any pixel needs.
constexpr int max_flattened_cost = 8;
/// A branch that goes one way for a whole frame costs next to nothing.
constexpr int max_flattened_cost_if_fixed = 3;

bool is_exit_to(const Statement& statement, const Statement& scope) {
    return statement.kind == Kind::exit && statement.target == &scope;
}

/// The scope does nothing but choose between values.
bool only_chooses(const Statement& scope) {
    return std::all_of(scope.body.begin(), scope.body.end(), [&](const auto& statement) {
        return is_exit_to(statement->kind == Kind::when ? *statement->body.front() : *statement, scope);
    });
}

}  // namespace

Value Builder::parameter(Type type) { return function_.parameters.emplace_back(module_.pin(type)); }

Statement& Builder::append(Kind kind, Word immediate, Values inputs) {
    const Value next = module_.value_count();
    return *region_->emplace_back(std::make_unique<Statement>(Statement{
        .kind = kind, .immediate = immediate, .inputs = std::move(inputs), .first_value = next, .end_value = next}));
}

Values Builder::add(Kind kind, Word immediate, Values inputs, const std::vector<Type>& output_types) {
    Statement& statement = append(kind, immediate, std::move(inputs));
    for (const Type type : output_types) statement.outputs.push_back(module_.pin(type));
    return statement.outputs;
}

void Builder::exit(Statement& scope, Values values) {
    Statement& statement = append(Kind::exit, 0, std::move(values));
    statement.target = &scope;
    exits_[&scope].push_back(&statement);
    reachable_ = false;
}

void Builder::repeat(Values values) {
    append(Kind::repeat, 0, std::move(values));
    reachable_ = false;
}

Function Builder::finish(Values results) {
    append(Kind::finish, 0, std::move(results));
    return std::move(function_);
}

std::vector<Statement*> Builder::fill(Statement& statement, const std::function<void()>& body) {
    Region* const outer = std::exchange(region_, &statement.body);
    body();
    region_ = outer;
    reachable_ = true;
    statement.end_value = module_.value_count();
    auto exits = exits_.extract(&statement);
    return exits ? std::move(exits.mapped()) : std::vector<Statement*>{};
}

void Builder::when(Value condition, const std::function<void()>& body) {
    if (!module_.is_constant(condition)) {
        fill(append(Kind::when, 0, {condition}), body);
    } else if (module_[condition].immediate != 0) {
        body();
    }
}

// A value on which all exits agree needs no output, provided that it can be computed outside.
Values Builder::merge(Statement& scope, const std::vector<Statement*>& exits) {
    Values merged = exits.front()->inputs;
    for (std::size_t index = 0; index < merged.size(); ++index) {
        const Value first = merged[index];
        const auto agrees = [&](const Statement* exit) { return exit->inputs[index] == first; };
        if (module_.anchor(first) < scope.first_value && std::all_of(exits.begin(), exits.end(), agrees)) continue;
        const auto is_number = [&](const Statement* exit) { return module_.is_never_nan(exit->inputs[index]); };
        merged[index] = module_.pin(module_[first].type, std::all_of(exits.begin(), exits.end(), is_number));
        for (Statement* exit : exits) exit->inputs[scope.outputs.size()] = exit->inputs[index];
        scope.outputs.push_back(merged[index]);
    }
    for (Statement* exit : exits) {
        exit->inputs.resize(scope.outputs.size());
        exit->inputs.shrink_to_fit();
    }
    return merged;
}

Values Builder::flatten(const Statement& scope) {
    Values chosen = scope.body.back()->inputs;
    for (auto branch = std::next(scope.body.rbegin()); branch != scope.body.rend(); ++branch) {
        const Values& taken = (*branch)->body.front()->inputs;
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            if (taken[index] == chosen[index]) continue;
            chosen[index] = make(Op::select, (*branch)->inputs.front(), taken[index], chosen[index]);
        }
    }
    return chosen;
}

std::optional<Values> Builder::scope(const std::function<void(Statement&)>& body) {
    Statement& statement = append(Kind::scope, 0, {});
    const std::int64_t work_before = work_;
    const std::vector<Statement*> exits = fill(statement, [&] { body(statement); });

    // A scope that is left only at its end, or never, is just its statements.
    if (exits.empty() || exits.front() == statement.body.back().get()) {
        Region statements = std::move(statement.body);
        region_->pop_back();
        std::optional<Values> outputs;
        reachable_ = !exits.empty();
        if (reachable_) {
            outputs = std::move(statements.back()->inputs);
            statements.pop_back();
        }
        std::move(statements.begin(), statements.end(), std::back_inserter(*region_));
        return outputs;
    }
    if (only_chooses(statement)) {
        const bool fixed = module_.is_fixed(statement.body.front()->inputs.front());
        if (work_ - work_before <= (fixed ? max_flattened_cost_if_fixed : max_flattened_cost)) {
            Values outputs = flatten(statement);
            region_->pop_back();
            return outputs;
        }
    }
    return merge(statement, exits);
}

std::optional<Values> Builder::loop(const Values& initial, Word line, const std::function<void(Statement&)>& body) {
    Statement& statement = append(Kind::loop, line, initial);
    for (const Value value : initial) statement.parameters.push_back(module_.pin(module_[value].type));
    const std::vector<Statement*> exits = fill(statement, [&] { body(statement); });
    if (exits.empty()) return {};
    return merge(statement, exits);
}

}  // namespace fragplay::cpu
