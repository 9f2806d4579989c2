#include "cpu/back/frame_program.hpp"

#include <bit>

#include "cpu/ir/evaluate.hpp"

namespace fragplay::cpu {

namespace {

/// What the code of a module reads, and all that this is made from.
class Wanted {
public:
    explicit Wanted(const Module& module)
        : module_(module), values_(module.value_count()), tables_(module.tables.size()) {
        for (const Function& function : module.functions) {
            for_each_statement(function.body, [&](const Statement& statement) {
                for (const Value input : statement.inputs) values_[input] = true;
                for (const Value value : statement.prelude) add_operands(value);
            });
        }
        for (Value value = module.value_count(); value-- > 0;) {
            if (values_[value] && module.is_fixed(value)) add_operands(value);
        }
    }

    bool has_value(Value value) const { return values_[value]; }
    bool has_table(Word table) const { return tables_[table]; }

private:
    void add_operands(Value value) {
        const Node& node = module_[value];
        for (const Value operand : node.operands) values_[operand] = true;
        if (node.op != Op::table || tables_[node.immediate]) return;
        tables_[node.immediate] = true;
        for (const Value entry : module_.tables[node.immediate]) values_[entry] = true;
    }

    const Module& module_;
    std::vector<bool> values_;
    std::vector<bool> tables_;
};

}  // namespace

FrameProgram::FrameProgram(const Module& module) : steps_(1), slots_{{no_value, 0}} {
    const Wanted wanted(module);
    for (Value value = 1; value < module.value_count(); ++value) {
        if (wanted.has_value(value) && module.is_fixed(value)) add(module, value);
    }
    for (Word table = 0; table < module.tables.size(); ++table) {
        if (wanted.has_table(table)) add_table(module, table);
    }
}

void FrameProgram::add(const Module& module, Value value) {
    Step step{module[value], module[module[value].operands[0]].type};
    for (Value& operand : step.node.operands) operand = slot(operand);
    if (step.node.op == Op::table) {
        add_table(module, step.node.immediate);
        step.node.immediate = table_slot(step.node.immediate);
    } else if (step.node.op == Op::texel_word) {
        // The word is read here, so it needs its texel's source.
        step.node.operands[1] = module[module[value].operands[0]].immediate;
    }
    slots_[value] = static_cast<Word>(steps_.size());
    steps_.push_back(step);
}

void FrameProgram::add_table(const Module& module, Word table) {
    if (!table_slots_.try_emplace(table, static_cast<Word>(steps_.size())).second) return;
    for (const Value entry : module.tables[table])
        steps_.push_back({{.op = Op::reinterpret, .operands = {slot(entry)}}});
}

std::vector<Word> FrameProgram::run(const FrameInputs& inputs, const KernelContext& context) const {
    const auto input_words = std::bit_cast<std::array<Word, sizeof(FrameInputs) / sizeof(Word)>>(inputs);
    // The last table may be loaded in whole registers.
    std::vector<Word> slots(steps_.size() + max_block_pixels);
    const auto compute = [&](const Step& step) {
        const auto [a, b, c] = step.node.operands;
        const Word immediate = step.node.immediate;
        switch (step.node.op) {
            case Op::constant: return immediate;
            case Op::input: return input_words.at(immediate);
            case Op::table: return slots[immediate + slots[a]];
            case Op::texel: return slots[a];
            case Op::texel_word: {
                const auto source = std::bit_cast<TexelSource>(b);
                return context.texels[source.memory][std::size_t{slots[a]} * source.stride + immediate];
            }
            default: return evaluate(step.node.op, step.operand_type, {slots[a], slots[b], slots[c]}).value();
        }
    };
    for (std::size_t index = 0; index < steps_.size(); ++index) slots[index] = compute(steps_[index]);
    return slots;
}

}  // namespace fragplay::cpu
