#include "cpu/passes/implications.hpp"
#include "cpu/passes/passes.hpp"

namespace fragplay::cpu {

namespace {

using Fact = Implications::Fact;

/// Each fact says that pixels may disagree: first on a value, then on the way through a statement.
class DivergenceFinder {
public:
    explicit DivergenceFinder(Module& module) : module_(module), differs_(module.value_count()) {}

    std::vector<bool> run() {
        for (const Function& function : module_.functions) study(function.body);
        for (const Value parameter : module_.functions.back().parameters) differs_.assume(parameter);
        std::vector<bool> found = differs_.solve();
        for (const auto& [statement, fact] : compounds_) statement->divergent = found[fact];
        found.resize(module_.value_count());
        return found;
    }

private:
    using Compound = std::pair<Statement*, Fact>;

    void imply_each(const Values& causes, const Values& effects) {
        for (std::size_t index = 0; index < causes.size(); ++index) differs_.imply(causes[index], effects[index]);
    }

    void study(const Region& region) {
        for (const auto& statement : region) {
            for (const Value value : statement->prelude) {
                for (const Value operand : module_[value].operands) differs_.imply(operand, value);
            }
            study(*statement);
        }
    }

    void study(Statement& statement) {
        switch (statement.kind) {
            case Kind::scope:
            case Kind::loop:
            case Kind::when: study_compound(statement); break;
            case Kind::exit: study_exit(statement); break;
            case Kind::repeat: imply_each(statement.inputs, open_.back().first->parameters); break;
            case Kind::call:
                imply_each(statement.inputs, module_.functions[statement.immediate].parameters);
                imply_each(module_.functions[statement.immediate].results(), statement.outputs);
                break;
            case Kind::load: differs_.assume(statement.outputs.front()); break;
            default: break;
        }
    }

    // A loop's parameters differ only if their values do: the pixels that are left all take each turn together.
    void study_compound(Statement& statement) {
        const Fact self = differs_.add();
        if (statement.kind == Kind::when) differs_.imply(statement.inputs.front(), self);
        if (statement.kind == Kind::loop) imply_each(statement.inputs, statement.parameters);
        for (const Value output : statement.outputs) differs_.imply(self, output);
        open_.push_back(compounds_.emplace_back(&statement, self));
        study(statement.body);
        open_.pop_back();
    }

    // Pixels that wait in any statement between an exit and its target do not take that exit with the others.
    void study_exit(const Statement& exit) {
        imply_each(exit.inputs, exit.target->outputs);
        std::size_t target = open_.size() - 1;
        while (open_[target].first != exit.target) --target;
        for (std::size_t between = target + 1; between < open_.size(); ++between) {
            differs_.imply(open_[between].second, open_[target].second);
        }
    }

    Module& module_;
    Implications differs_;
    std::vector<Compound> compounds_;
    std::vector<Compound> open_;
};

}  // namespace

std::vector<bool> find_divergence(Module& module) { return DivergenceFinder(module).run(); }

}  // namespace fragplay::cpu
