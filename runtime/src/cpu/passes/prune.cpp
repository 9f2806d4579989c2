#include <algorithm>
#include <optional>

#include "cpu/passes/implications.hpp"
#include "cpu/passes/passes.hpp"

namespace fragplay::cpu {

namespace {

using Fact = Implications::Fact;

/// Each fact says that something is needed. The first are the values.
class Pruner {
public:
    explicit Pruner(Module& module)
        : module_(module), needs_(module.value_count()), arrays_(needs_.add(module.arrays.size())) {}

    void run() {
        for (Value value = 0; value < module_.value_count(); ++value) {
            for (const Value operand : module_[value].operands) {
                if (operand != no_value) needs_.imply(value, operand);
            }
        }
        for (const Function& function : module_.functions) {
            functions_.push_back({needs_.add(), needs_.add(function.body.empty() ? 0 : function.results().size())});
            for (const auto& statement : function.body) study(*statement, nullptr);
        }
        for (Fact result = 0; result < entry_result_count; ++result) needs_.assume(functions_.back().results + result);
        for (const Value parameter : module_.functions.back().parameters) needs_.assume(parameter);
        needed_ = needs_.solve();

        for (Fact array = 0; array < module_.arrays.size(); ++array) {
            if (!needed_[arrays_ + array]) module_.arrays[array] = 0;
        }

        // Callers go first, while their callees' parameters are still all there.
        functions_.back().called = true;
        for (std::size_t index = functions_.size(); index-- > 0;) {
            Function& function = module_.functions[index];
            if (!functions_[index].called) function = {};
            sweep(function.body, nullptr, functions_[index]);
            keep_for(function.parameters, Values(function.parameters));
        }
    }

private:
    struct FunctionFacts {
        /// Calls are needed for more than their results.
        Fact has_effects = 0;
        Fact results = 0;
        bool called = false;
    };

    void imply_each(const Values& causes, const Values& effects) {
        for (std::size_t index = 0; index < causes.size(); ++index) needs_.imply(causes[index], effects[index]);
    }

    void study(const Statement& statement, const Statement* parent) {
        const Fact self = statements_[&statement] = needs_.add();
        const FunctionFacts& function = functions_.back();
        if (parent != nullptr) needs_.imply(self, statements_[parent]);
        for (const Value output : statement.outputs) needs_.imply(output, self);
        const auto is_effect = [&](std::optional<Fact> when) {
            for (const Fact effect : {self, function.has_effects})
                when ? needs_.imply(*when, effect) : needs_.assume(effect);
        };
        switch (statement.kind) {
            case Kind::loop: imply_each(statement.parameters, statement.inputs); break;
            case Kind::exit:
                needs_.imply(statements_[statement.target], self);
                imply_each(statement.target->outputs, statement.inputs);
                break;
            case Kind::repeat:
                needs_.imply(statements_[parent], self);
                imply_each(parent->parameters, statement.inputs);
                if (!can_end(*parent)) is_effect({});
                break;
            case Kind::finish:
                needs_.assume(self);
                for (Fact index = 0; index < statement.inputs.size(); ++index) {
                    needs_.imply(function.results + index, statement.inputs[index]);
                }
                break;
            case Kind::call:
                is_effect(functions_[statement.immediate].has_effects);
                imply_each(module_.functions[statement.immediate].parameters, statement.inputs);
                for (Fact index = 0; index < statement.outputs.size(); ++index) {
                    needs_.imply(statement.outputs[index], functions_[statement.immediate].results + index);
                }
                break;
            default:
                for (const Value input : statement.inputs) needs_.imply(self, input);
                if (statement.kind == Kind::load) needs_.imply(self, arrays_ + statement.immediate);
                if (statement.kind == Kind::store) is_effect(arrays_ + statement.immediate);
                if (statement.kind == Kind::note) is_effect({});
        }
        for (const auto& child : statement.body) study(*child, &statement);
    }

    /// An endless loop is kept, so that it is reported.
    static bool can_end(const Statement& loop) {
        std::vector<const Statement*> inner;
        bool found = false;
        for_each_statement(loop.body, [&](const Statement& statement) {
            if (statement.kind == Kind::scope || statement.kind == Kind::loop) inner.push_back(&statement);
            found = found ||
                    (statement.kind == Kind::exit && std::count(inner.begin(), inner.end(), statement.target) == 0);
        });
        return found;
    }

    template <typename FactAt>
    void keep_where(Values& values, const FactAt& fact_at) const {
        std::size_t kept = 0;
        for (Fact index = 0; index < values.size(); ++index) {
            if (needed_[fact_at(index)]) values[kept++] = values[index];
        }
        values.resize(kept);
    }
    void keep_for(Values& values, const Values& users) const {
        keep_where(values, [&](Fact index) { return users[index]; });
    }
    void keep_results(Values& values, const FunctionFacts& function) const {
        keep_where(values, [&](Fact index) { return function.results + index; });
    }

    void sweep(Region& region, const Statement* parent, const FunctionFacts& function) {
        std::erase_if(region, [&](const auto& statement) { return !needed_[statements_[statement.get()]]; });
        for (const auto& statement : region) {
            sweep(statement->body, statement.get(), function);
            switch (statement->kind) {
                case Kind::loop:
                    keep_for(statement->inputs, statement->parameters);
                    keep_for(statement->parameters, Values(statement->parameters));
                    [[fallthrough]];
                case Kind::scope: keep_for(statement->outputs, Values(statement->outputs)); break;
                case Kind::exit: keep_for(statement->inputs, statement->target->outputs); break;
                case Kind::repeat: keep_for(statement->inputs, parent->parameters); break;
                case Kind::finish: keep_results(statement->inputs, function); break;
                case Kind::call:
                    functions_[statement->immediate].called = true;
                    keep_for(statement->inputs, module_.functions[statement->immediate].parameters);
                    keep_results(statement->outputs, functions_[statement->immediate]);
                    break;
                default: break;
            }
        }
    }

    Module& module_;
    Implications needs_;
    /// Something loads from an array.
    Fact arrays_;
    std::vector<FunctionFacts> functions_;
    std::unordered_map<const Statement*, Fact> statements_;
    std::vector<bool> needed_;
};

}  // namespace

void prune(Module& module) { Pruner(module).run(); }

}  // namespace fragplay::cpu
