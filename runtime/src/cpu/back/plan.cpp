#include "cpu/back/plan.hpp"

#include <algorithm>
#include <numeric>

#include "cpu/passes/passes.hpp"

namespace fragplay::cpu {

namespace {

Module tidied(Module module) {
    prune(module);
    schedule(module);
    return module;
}

Module optimised(const ProgramSpec& spec, const TranslateOptions& options) {
    // The second round sees the sizes that the first one's folding has left.
    Module first_round = tidied(optimise(tidied(translate(spec, options)), {options.fuse}));
    return tidied(optimise(std::move(first_round), {.fuse = options.fuse, .tabulate = true}));
}

/// Roughly the instructions of `function` for those values that `is_counted` accepts.
template <typename Predicate>
std::size_t get_code_size(const Module& module, const Function& function, const Predicate& is_counted) {
    std::size_t size = 0;
    for_each_statement(function.body, [&](const Statement& statement) {
        size += 1 + std::count_if(statement.inputs.begin(), statement.inputs.end(), is_counted);
        for (const Value value : statement.prelude) size += is_counted(value) ? cost(module[value].op) : 0;
    });
    return size;
}

/// A large shader has enough independent work of its own. Copies for more registers would only overflow the processor's
/// instruction cache, and take longer to compile.
int most_registers(std::size_t size) { return size <= 1280 ? 4 : size <= 5000 ? 2 : 1; }

}  // namespace

Plan::Plan(const ProgramSpec& spec, Purpose purpose, Target for_target, std::vector<NoteSite>* sites)
    : target(std::move(for_target)),
      module(optimised(spec, {purpose, target.has_fused_multiply_add, sites})),
      varies(find_divergence(module)),
      frame(module) {
    std::size_t vector_size = 0;
    for (const Function& function : module.functions) {
        sizes.push_back(get_code_size(module, function, [](Value /*value*/) { return true; }));
        vector_size += get_code_size(module, function, [&](Value value) { return varies[value]; });
    }
    target.registers = std::min(target.registers, most_registers(vector_size));
}

std::size_t Plan::array_start(std::size_t array) const {
    return std::accumulate(module.arrays.data(), module.arrays.data() + array, std::size_t{0}) * target.block_pixels();
}

}  // namespace fragplay::cpu
