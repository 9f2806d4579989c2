#include "cpu/passes/hoisting.hpp"

#include <algorithm>
#include <set>

namespace fragplay::cpu {

namespace {

/// Of storing and loading an argument.
constexpr std::size_t parameter_cost = 2;
/// Limits the copies of one function's nodes, in case they do not fold.
constexpr std::size_t max_copied_cost = 200'000;

HoistedNodes find_in_function(const Module& module, const std::vector<bool>& varies, const Function& function,
                              std::size_t call_count) {
    std::set<Value> uniform_parameters;
    for (const Value parameter : function.parameters) {
        if (!varies[parameter]) uniform_parameters.insert(parameter);
    }
    if (uniform_parameters.empty()) return {};

    std::set<Value> nodes;
    std::set<Value> parameters;
    std::size_t saved_cost = 0;
    const auto is_known_to_caller = [&](Value value) {
        return value == no_value || module.is_fixed(value) || uniform_parameters.contains(value) ||
               nodes.contains(value);
    };
    const auto add_use = [&](Value value) {
        if (nodes.contains(value)) parameters.insert(value);
    };
    for_each_statement(function.body, [&](const Statement& statement) {
        for (const Value value : statement.prelude) {
            const auto& operands = module[value].operands;
            if (std::all_of(operands.begin(), operands.end(), is_known_to_caller)) {
                nodes.insert(value);
                saved_cost += cost(module[value].op);
            } else {
                std::for_each(operands.begin(), operands.end(), add_use);
            }
        }
        if (statement.kind != Kind::finish) std::for_each(statement.inputs.begin(), statement.inputs.end(), add_use);
    });
    if (saved_cost < parameter_cost * parameters.size() || saved_cost * call_count > max_copied_cost) return {};
    return {{nodes.begin(), nodes.end()}, {parameters.begin(), parameters.end()}};
}

}  // namespace

std::vector<HoistedNodes> find_hoisted_nodes(const Module& module, const std::vector<bool>& varies) {
    std::vector<std::size_t> call_counts(module.functions.size());
    for (const Function& function : module.functions) {
        for_each_statement(function.body, [&](const Statement& statement) {
            if (statement.kind == Kind::call) ++call_counts[statement.immediate];
        });
    }
    std::vector<HoistedNodes> hoisted;
    for (std::size_t index = 0; index < module.functions.size(); ++index) {
        hoisted.push_back(find_in_function(module, varies, module.functions[index], call_counts[index]));
    }
    return hoisted;
}

}  // namespace fragplay::cpu
