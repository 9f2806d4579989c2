// Every function is copied through a `Builder`, which folds what inlining and unrolling have made constant or fixed.
#include <algorithm>
#include <utility>

#include "cpu/library/math.hpp"
#include "cpu/passes/estimate.hpp"
#include "cpu/passes/hoisting.hpp"
#include "cpu/passes/passes.hpp"

namespace fragplay::cpu {

namespace {

/// A call whose fixed arguments leave no more than this is inlined.
constexpr std::int64_t max_specialised_size = 24;
/// A call that is estimated to run this often for each pixel is inlined, if its overhead is a noticeable part of it.
constexpr double min_hot_frequency = 16;
constexpr std::int64_t max_hot_size_per_overhead = 10;
/// How much all of those may add.
constexpr std::int64_t hot_inlining_budget = 300;
/// Assumed where a loop's iterations cannot be counted, and at most, since long loops mostly end early.
constexpr int max_estimated_iterations = 32;
constexpr int max_counted_turns = 1024;
/// Tables must save this much on each turn. Making them copies at most so many nodes, some of which are then
/// interpreted for every frame.
constexpr std::int64_t min_tabulated_size = 8;
constexpr std::int64_t max_tabulated_size = 40'000;
constexpr std::int64_t max_unrolled_size = 64;
/// The same, where unrolling makes much of each turn fixed.
constexpr std::int64_t max_unrolled_size_if_folding = 300;
/// After copying so many nodes, nothing more is expanded: nested calls and loops could multiply without end.
constexpr std::int64_t max_expansion = 1'000'000;

/// Visits the values that a loop's body makes at most once a turn.
void for_each_value_of_turn(const Region& region, const std::function<void(Value)>& visit) {
    for (const auto& statement : region) {
        for (const Value value : statement->prelude) visit(value);
        for (const Value value : statement->outputs) visit(value);
        if (statement->kind != Kind::loop) for_each_value_of_turn(statement->body, visit);
    }
}

class Optimiser {
public:
    Optimiser(const Module& source, const std::vector<bool>& varies, const OptimiseOptions& options)
        : source_(source),
          fuse_(options.fuse),
          may_tabulate_(options.tabulate),
          estimator_(source),
          hoisted_(find_hoisted_nodes(source, varies)),
          is_passed_(source.value_count()),
          copies_(source.value_count()),
          calls_(source.functions.size()),
          function_frequencies_(source.functions.size(), 1),
          inlining_budget_(options.tabulate ? hot_inlining_budget : 0) {}

    Module run() {
        module_.arrays = source_.arrays;
        module_.functions.resize(source_.functions.size());
        Builder fixed(module_, fuse_);
        builder_ = &fixed;
        for (Value value = 1; value < source_.value_count(); ++value) {
            if (source_.is_fixed(value)) copy_node(value);
        }
        // Callers go first, so that a function knows what all its calls have in common.
        calls_.back() = Values(source_.functions.back().parameters.size());
        for (std::size_t index = calls_.size(); index-- > 0;) {
            if (calls_[index]) module_.functions[index] = copy_function(index);
        }
        return std::move(module_);
    }

private:
    /// What a value is on each turn of a loop.
    struct Column {
        Values entries;
        Value turn = no_value;
    };

    Values copies(const Values& originals) const {
        Values found;
        for (const Value original : originals) found.push_back(copies_[original]);
        return found;
    }

    void bind(const Values& originals, const Values& values) {
        for (std::size_t index = 0; index < originals.size(); ++index) copies_[originals[index]] = values[index];
    }

    Function copy_function(std::size_t function_index) {
        const Function& function = source_.functions[function_index];
        const Values& common_arguments = *calls_[function_index];
        Builder builder(module_, fuse_);
        builder_ = &builder;
        frequency_ = function_frequencies_[function_index];
        Values parameters = function.parameters;
        for (const Value value : hoisted_[function_index].parameters) {
            parameters.push_back(value);
            is_passed_[value] = true;
        }
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const Value parameter = builder.parameter(source_[parameters[index]].type);
            copies_[parameters[index]] = common_arguments[index] != no_value ? common_arguments[index] : parameter;
        }
        copy_region(function.body);
        return builder.finish(copies(function.results()));
    }

    void copy_node(Value value) {
        Node node = source_[value];
        for (Value& operand : node.operands) operand = copies_[operand];
        if (node.op == Op::table) {
            copies_[value] = builder_->pick(copies(source_.tables[node.immediate]), node.operands[0]);
        } else if (node.op == Op::power) {
            copies_[value] = pow({builder_, node.operands[0]}, {builder_, node.operands[1]}).value;
        } else {
            copies_[value] = builder_->make(node);
        }
    }

    /// `repeat` and `finish` are left to the caller, who finds the end still reachable.
    void copy_region(const Region& region) {
        for (const auto& statement : region) {
            if (!builder_->reachable()) return;
            copied_ += static_cast<std::int64_t>(statement->prelude.size()) + 1;
            for (const Value value : statement->prelude) {
                if (!is_passed_[value] && !take_from_table(value)) copy_node(value);
            }
            copy_statement(*statement);
            for (const Value output : statement->outputs) take_from_table(output);
        }
    }

    void copy_statement(const Statement& statement) {
        switch (statement.kind) {
            case Kind::scope: copy_as_scope(statement, [&] { copy_region(statement.body); }); break;
            case Kind::loop: copy_loop(statement); break;
            case Kind::when:
                builder_->when(copies_[statement.inputs.front()], [&] { copy_region(statement.body); });
                break;
            case Kind::exit: builder_->exit(*scopes_.at(statement.target), copies(statement.inputs)); break;
            case Kind::call: copy_call(statement); break;
            case Kind::repeat:
            case Kind::finish: break;
            default: copy_plainly(statement, copies(statement.inputs));
        }
    }

    void copy_plainly(const Statement& statement, Values inputs) {
        std::vector<Type> types;
        for (const Value output : statement.outputs) types.push_back(source_[output].type);
        bind(statement.outputs, builder_->add(statement.kind, statement.immediate, std::move(inputs), types));
    }

    void copy_as_scope(const Statement& statement, const std::function<void()>& body) {
        const auto outputs = builder_->scope([&](Statement& scope) {
            scopes_[&statement] = &scope;
            body();
        });
        if (outputs) bind(statement.outputs, *outputs);
    }

    /// Those of `originals` whose `values` are fixed.
    std::unordered_set<Value> fixed_among(const Values& originals, const Values& values) const {
        std::unordered_set<Value> fixed;
        for (std::size_t index = 0; index < originals.size(); ++index) {
            if (module_.is_fixed(values[index])) fixed.insert(originals[index]);
        }
        return fixed;
    }

    bool should_inline(const Statement& call, const Values& arguments) {
        if (copied_ > max_expansion) return false;
        if (estimator_.is_always_inlined(call.immediate)) return true;
        const Function& callee = source_.functions[call.immediate];
        auto fixed = fixed_among(callee.parameters, arguments);
        const std::int64_t size = fixed.empty() ? estimator_.size(call.immediate) : estimator_.size(callee.body, fixed);
        if (!fixed.empty() && size <= max_specialised_size) return true;

        const std::int64_t overhead = get_call_size(call.inputs.size() + call.outputs.size());
        if (frequency_ < min_hot_frequency || size > overhead * max_hot_size_per_overhead || size > inlining_budget_)
            return false;
        inlining_budget_ -= size;
        return true;
    }

    void copy_call(const Statement& call) {
        const Function& callee = source_.functions[call.immediate];
        Values arguments = copies(call.inputs);
        bind(callee.parameters, arguments);
        if (should_inline(call, arguments)) {
            copy_region(callee.body);
            bind(call.outputs, copies(callee.results()));
            return;
        }
        function_frequencies_[call.immediate] = std::max(function_frequencies_[call.immediate], frequency_);
        const HoistedNodes& hoisted = hoisted_[call.immediate];
        copied_ += std::ssize(hoisted.nodes);
        for (const Value value : hoisted.nodes) copy_node(value);
        for (const Value value : hoisted.parameters) arguments.push_back(copies_[value]);
        copy_plainly(call, arguments);
        for (std::size_t index = 0; index < call.outputs.size(); ++index) {
            const Value result = callee.results()[index];
            if (source_.is_fixed(result) || std::binary_search(hoisted.nodes.begin(), hoisted.nodes.end(), result) ||
                std::binary_search(callee.parameters.begin(), callee.parameters.end(), result)) {
                copies_[call.outputs[index]] = copies_[result];
            }
        }

        std::optional<Values>& common = calls_[call.immediate];
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const bool differs = common && (*common)[index] != arguments[index];
            if (differs || !module_.is_fixed(arguments[index])) arguments[index] = no_value;
        }
        common = std::move(arguments);
    }

    /// The values that a loop takes from outside and that are fixed in the copy.
    std::unordered_set<Value> fixed_outside(const Statement& loop) const {
        std::unordered_set<Value> fixed;
        const auto consider = [&](Value value) {
            if (source_.anchor(value) < loop.first_value && module_.is_fixed(copies_[value])) fixed.insert(value);
        };
        for_each_statement(loop.body, [&](const Statement& statement) {
            for (const Value input : statement.inputs) consider(input);
            for (const Value value : statement.prelude) {
                for (const Value operand : source_[value].operands) consider(operand);
            }
        });
        return fixed;
    }

    /// The size of one unrolled turn, in which the parameters that count turns are fixed.
    std::int64_t unrolled_turn_size(const Statement& loop, const std::unordered_set<Value>& outside) const {
        std::unordered_set<Value> counters = fixed_among(loop.parameters, copies(loop.inputs));
        while (true) {
            std::unordered_set<Value> fixed = outside;
            fixed.insert(counters.begin(), counters.end());
            const std::int64_t size = estimator_.size(loop.body, fixed);
            std::size_t dropped = 0;
            for (std::size_t index = 0; index < loop.parameters.size(); ++index) {
                const Value next = loop.body.back()->inputs[index];
                if (!source_.is_fixed(next) && !fixed.contains(next)) dropped += counters.erase(loop.parameters[index]);
            }
            if (dropped == 0) return size;
        }
    }

    enum class Treatment { keep, unroll, tabulate };

    Treatment choose_treatment(const Statement& loop, std::optional<int> turns) const {
        if (turns == 0) return Treatment::unroll;
        if (!turns || copied_ > max_expansion) return Treatment::keep;
        std::unordered_set<Value> outside = fixed_outside(loop);
        const std::int64_t unrolled = unrolled_turn_size(loop, outside);
        const std::int64_t rolled = estimator_.size(loop.body, outside);
        const bool folds = 2 * rolled >= 3 * unrolled;
        if (*turns * unrolled <= rolled + (folds ? max_unrolled_size_if_folding : max_unrolled_size) &&
            *turns * rolled <= max_tabulated_size) {
            return Treatment::unroll;
        }
        const bool pays = rolled - unrolled >= std::max(min_tabulated_size, unrolled / 8);
        return may_tabulate_ && pays && *turns * rolled <= max_tabulated_size ? Treatment::tabulate : Treatment::keep;
    }

    /// Copies each turn into code that is thrown away, and returns the values that were fixed on every one.
    std::unordered_map<Value, Values> tabulate(const Statement& loop) {
        std::unordered_map<Value, Values> tables;
        for_each_value_of_turn(loop.body, [&](Value value) {
            if (!reads_texels(source_[value].op)) tables[value];
        });
        Builder scratch(module_, fuse_);
        Builder* const real = std::exchange(builder_, &scratch);
        may_tabulate_ = false;
        const std::int64_t budget = std::exchange(inlining_budget_, 0);
        scratch.scope([&](Statement& scope) {
            scopes_[&loop] = &scope;
            for (Values arguments = copies(loop.inputs); scratch.reachable();
                 arguments = copies(loop.body.back()->inputs)) {
                // What a turn skips is never used.
                for (const auto& [value, entries] : tables) copies_[value] = scratch.constant(source_[value].type, 0);
                bind(loop.parameters, arguments);
                copy_region(loop.body);
                std::erase_if(tables, [&](const auto& table) { return !module_.is_fixed(copies_[table.first]); });
                for (auto& [value, entries] : tables) entries.push_back(copies_[value]);
            }
        });
        may_tabulate_ = true;
        inlining_budget_ = budget;
        builder_ = real;
        return tables;
    }

    bool take_from_table(Value value) {
        const auto column = columns_.find(value);
        if (column == columns_.end()) return false;
        copies_[value] = builder_->pick(column->second.entries, column->second.turn);
        return true;
    }

    void copy_loop(const Statement& loop) {
        const Values& next = loop.body.back()->inputs;
        const auto turns = estimator_.count_turns(loop, max_counted_turns, [&](Value value) {
            const Value copy = copies_[value];
            return module_.is_constant(copy) ? std::optional(module_[copy].immediate) : std::nullopt;
        });
        const Treatment treatment = choose_treatment(loop, turns);
        if (treatment == Treatment::unroll) {
            copy_as_scope(loop, [&] {
                for (Values arguments = copies(loop.inputs); builder_->reachable(); arguments = copies(next)) {
                    bind(loop.parameters, arguments);
                    copy_region(loop.body);
                }
            });
            return;
        }
        const auto tables = treatment == Treatment::tabulate ? tabulate(loop) : std::unordered_map<Value, Values>();
        // The last parameter counts turns, and is pruned unless a table needs it.
        Values initial = copies(loop.inputs);
        initial.push_back(builder_->integer(0));
        const auto outputs = builder_->loop(initial, loop.immediate, [&](Statement& copy) {
            scopes_[&loop] = &copy;
            const Value turn = copy.parameters.back();
            for (const auto& [value, entries] : tables) columns_[value] = {entries, turn};
            for (std::size_t index = 0; index < loop.parameters.size(); ++index) {
                const bool unchanged = next[index] == loop.parameters[index] || next[index] == loop.inputs[index];
                copies_[loop.parameters[index]] = unchanged ? initial[index] : copy.parameters[index];
            }
            const double outer_frequency = frequency_;
            frequency_ *= std::min(turns.value_or(max_estimated_iterations), max_estimated_iterations);
            copy_region(loop.body);
            frequency_ = outer_frequency;
            for (const auto& [value, entries] : tables) columns_.erase(value);
            if (!builder_->reachable()) return;
            Values arguments = copies(next);
            arguments.push_back(builder_->make(Op::add, turn, builder_->integer(1)));
            builder_->repeat(arguments);
        });
        for (std::size_t index = 0; index < loop.outputs.size(); ++index) {
            const Value output = loop.outputs[index];
            copies_[output] = outputs ? (*outputs)[index] : builder_->constant(source_[output].type, 0);
        }
    }

    const Module& source_;
    bool fuse_;
    bool may_tabulate_;
    Estimator estimator_;
    std::vector<HoistedNodes> hoisted_;
    /// By value of the source: it is hoisted, and has become a parameter.
    std::vector<bool> is_passed_;
    Module module_;
    Builder* builder_ = nullptr;
    /// For each value of the source, its latest copy.
    Values copies_;
    std::unordered_map<const Statement*, Statement*> scopes_;
    /// For each function that is still called, the fixed arguments on which all calls agree.
    std::vector<std::optional<Values>> calls_;
    /// For the values of the source that come from tables in the loops that are being copied.
    std::unordered_map<Value, Column> columns_;
    /// Estimates of how often each function, and the code that is being copied, runs for a pixel.
    std::vector<double> function_frequencies_;
    double frequency_ = 1;
    std::int64_t inlining_budget_;
    std::int64_t copied_ = 0;
};

}  // namespace

Module optimise(Module source, const OptimiseOptions& options) {
    const std::vector<bool> varies = find_divergence(source);
    return Optimiser(source, varies, options).run();
}

}  // namespace fragplay::cpu
