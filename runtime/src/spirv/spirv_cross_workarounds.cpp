#include "spirv/spirv_cross_workarounds.hpp"

#include <algorithm>
#include <unordered_set>

#include "spirv/editor.hpp"

namespace fragplay::spirv {
namespace {

bool has_pointer_in_continue_block(const Function& function) {
    std::unordered_set<Id> continue_targets;
    return std::ranges::any_of(function.blocks, [&](const Block& block) {
        if (block.merge.op == spv::OpLoopMerge) continue_targets.insert(block.merge.operands[1]);
        return continue_targets.contains(block.label) &&
               std::ranges::count(block.instructions, spv::OpAccessChain, &Instruction::op) > 0;
    });
}

}  // namespace

void shield_continue_blocks(Module& module) {
    Editor editor(module);
    for (Function& function : module.functions) {
        if (!has_pointer_in_continue_block(function)) continue;
        const Id type = editor.declare(spv::OpTypeBool, 0, {});
        const Id pointer_type = editor.declare(spv::OpTypePointer, 0, {spv::StorageClassPrivate, type});
        const Id global = editor.declare(spv::OpVariable, pointer_type, {spv::StorageClassPrivate});
        std::vector<Instruction>& entry = function.blocks.front().instructions;
        const auto after_variables =
            std::ranges::find_if(entry, [](const Instruction& each) { return each.op != spv::OpVariable; });
        entry.insert(after_variables, {.op = spv::OpStore, .operands = {global, editor.declare_zero(type)}});
    }
}

}  // namespace fragplay::spirv
