#include "cpu/front/usage.hpp"

namespace fragplay::cpu {

namespace {

// An index that is known only at run time costs a selection for each scalar of an array that is held as values.
constexpr Word max_scalars_if_written_by_index = 16;
constexpr Word max_scalars_if_read_by_index = 64;
constexpr Word max_scalars = 512;

std::optional<Word> storage_class(const Spirv& spirv, Id variable) {
    const Instruction& definition = spirv.definition(variable);
    return definition.op == spv::OpVariable ? std::optional(definition.operands[0]) : std::nullopt;
}

}  // namespace

bool is_global(const Spirv& spirv, Id variable) {
    return storage_class(spirv, variable).value_or(spv::StorageClassFunction) != spv::StorageClassFunction;
}

Usage::Usage(const Spirv& spirv, Id discarded, Id turns) : spirv_(spirv), discarded_(discarded), turns_(turns) {
    study(spirv.entry_point());
}

std::pair<Id, bool> Usage::root(Id pointer) const {
    bool indexed = false;
    while (spirv_.definition(pointer).op == spv::OpAccessChain) {
        const std::span operands = spirv_.definition(pointer).operands;
        for (const Id index : operands.subspan(1)) indexed = indexed || !spirv_.is_constant(index);
        pointer = operands[0];
    }
    return {pointer, indexed};
}

void Usage::study(Id function) {
    if (functions_.contains(function)) return;
    Effects effects;
    for (const Id label : spirv_.function(function).blocks) {
        for (const Instruction& instruction : spirv_.block(label).instructions) {
            if (instruction.op == spv::OpFunctionCall) study(instruction.operands[0]);
            note_facts(instruction);
        }
        add_effects(spirv_.block(label), effects);
    }
    functions_[function] = std::move(effects);
}

void Usage::note_facts(const Instruction& instruction) {
    const std::span operands = instruction.operands;
    if (instruction.op == spv::OpLoad || instruction.op == spv::OpStore) {
        const auto [variable, indexed] = root(operands[0]);
        Facts& facts = facts_[variable];
        facts.indexed |= indexed;
        if (instruction.op == spv::OpLoad) return;
        facts.indexed_write |= indexed;
        ++facts.writes;
        if (variable == operands[0] && spirv_.is_constant(operands[1])) facts.stored_constant = operands[1];
    } else if (instruction.op == spv::OpExtInst && spirv_.is_pointer(operands.back())) {
        ++facts_[root(operands.back()).first].writes;
    } else if (instruction.op == spv::OpFunctionCall) {
        const std::vector<Id>& parameters = spirv_.function(operands[0]).parameters;
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            if (!spirv_.is_pointer(operands[index + 1])) continue;
            Facts& facts = facts_[root(operands[index + 1]).first];
            if (effects(operands[0]).written.contains(parameters[index])) ++facts.writes;
            facts.argument = true;
        }
    }
}

void Usage::add_effects(const Block& block, Effects& effects) const {
    const auto use = [&](Id pointer, bool writes) {
        const Id variable = root(pointer).first;
        effects.used.insert(variable);
        if (writes) effects.written.insert(variable);
    };
    for (const Instruction& instruction : block.instructions) {
        const std::span operands = instruction.operands;
        if (instruction.op == spv::OpLoad || instruction.op == spv::OpStore) {
            use(operands[0], instruction.op == spv::OpStore);
        } else if (instruction.op == spv::OpExtInst && spirv_.is_pointer(operands.back())) {
            use(operands.back(), true);
        } else if (instruction.op == spv::OpFunctionCall) {
            const Effects& callee = functions_.at(operands[0]);
            for (const Id variable : callee.used) {
                if (is_global(spirv_, variable)) use(variable, callee.written.contains(variable));
            }
            const std::vector<Id>& parameters = spirv_.function(operands[0]).parameters;
            for (std::size_t index = 0; index < parameters.size(); ++index) {
                const Id argument = operands[index + 1];
                if (spirv_.is_pointer(argument)) use(argument, callee.written.contains(parameters[index]));
            }
        }
    }
    if (block.terminator.op == spv::OpKill) use(discarded_, true);
    if (block.merge.op == spv::OpLoopMerge && turns_ != 0) use(turns_, true);
}

std::set<Id> Usage::written_in_loop(Id header) const {
    Effects effects;
    std::set<Id> seen{header, spirv_.block(header).merge.operands[0]};
    for (std::vector<Id> waiting{header}; !waiting.empty();) {
        const Block& block = spirv_.block(waiting.back());
        waiting.pop_back();
        add_effects(block, effects);
        for (const Id next : spirv_.successors(block)) {
            if (seen.insert(next).second) waiting.push_back(next);
        }
    }
    return std::move(effects.written);
}

Usage::Facts Usage::facts(Id variable) const {
    const auto found = facts_.find(variable);
    return found == facts_.end() ? Facts{} : found->second;
}

bool Usage::is_argument(Id variable) const {
    return facts(variable).argument && storage_class(spirv_, variable) == spv::StorageClassFunction;
}

bool Usage::is_large_array(Id variable) const {
    const SpirvType& type = spirv_.type(spirv_.data_type(variable));
    return type.op == spv::OpTypeArray && type.scalars > max_scalars_if_written_by_index &&
           storage(variable) != Storage::values;
}

Id Usage::initial_value(Id variable) const {
    const std::span operands = spirv_.definition(variable).operands;
    if (operands.size() > 1) return operands[1];
    return storage(variable) == Storage::constant ? facts(variable).stored_constant : 0;
}

Storage Usage::storage(Id variable) const {
    const auto declared = storage_class(spirv_, variable);
    const Word place = declared.value_or(spv::StorageClassFunction);
    if (place == spv::StorageClassUniform || place == spv::StorageClassUniformConstant) return Storage::constant;

    const SpirvType& type = spirv_.type(spirv_.data_type(variable));
    const Facts known = facts(variable);
    // The front end sets every variable before it can be read, so an only write comes first.
    if (declared && type.op == spv::OpTypeArray) {
        const bool has_initialiser = spirv_.definition(variable).operands.size() > 1;
        if (has_initialiser ? known.writes == 0 : known.writes == 1 && known.stored_constant != 0) {
            return Storage::constant;
        }
    }
    Word limit = known.indexed ? max_scalars_if_read_by_index : max_scalars;
    if (known.indexed_write) limit = max_scalars_if_written_by_index;
    return type.scalars > limit ? Storage::memory : Storage::values;
}

}  // namespace fragplay::cpu
