#include "cpu/back/emit_values.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "cpu/back/instruction_order.hpp"
#include "cpu/back/quadruples.hpp"

namespace fragplay::cpu {

namespace {

/// The time of LLVM's instruction selection grows with the square of a basic block's size.
constexpr std::size_t max_basic_block_size = 1500;

}  // namespace

ValueEmitter::Local& ValueEmitter::local(Value value) {
    Local& found = locals_[value];
    if (LLVMBasicBlockRef block = LLVMGetInsertBlock(code_.builder()); found.block != block) found = {block};
    return found;
}

Register ValueEmitter::scalar(Value value) {
    const Node& node = plan_.module[value];
    if (node.op == Op::constant) return code_.constant(node.type, node.immediate, false);
    if (!plan_.module.is_fixed(value)) return defined_.at(value).front();
    Register& loaded = local(value).scalar;
    if (loaded == nullptr) {
        Register address = code_.offset(frame_, plan_.frame.slot(value) * sizeof(Word));
        const bool is_boolean = node.type == Type::boolean;
        loaded = code_.load_fixed(code_.type(is_boolean ? Type::integer : node.type, false), address);
        if (is_boolean) loaded = code_.from_words(loaded, Type::boolean);
    }
    return loaded;
}

Register ValueEmitter::wide(Value value, int index) {
    if (varies(value)) return defined_.at(value)[index];
    Register& widened = local(value).wide;
    if (widened == nullptr) widened = code_.widen(scalar(value), type(value));
    return widened;
}

Registers ValueEmitter::get(Value value, bool is_wide) {
    if (!is_wide) return {scalar(value)};
    Registers registers;
    for (int index = 0; index < plan_.target.registers; ++index) registers.push_back(wide(value, index));
    return registers;
}

void ValueEmitter::compute(const Values& nodes) {
    std::size_t count = 0;
    for (const auto [value, index] : order_instructions(plan_.module, plan_.varies, nodes, plan_.target)) {
        if (++count % max_basic_block_size == 0) code_.start_basic_block();
        compute(value, index);
    }
}

void ValueEmitter::compute(Value value, int index) {
    const Node& node = plan_.module[value];
    const Value first = node.operands[0];
    const auto operand = [&](std::size_t position) -> Register {
        if (node.operands[position] == no_value) return nullptr;
        return varies(value) ? wide(node.operands[position], index) : scalar(node.operands[position]);
    };
    const std::size_t word_count = reads_texels(node.op) ? std::bit_cast<TexelSource>(node.immediate).words : 1;
    Registers& registers = defined_[value];
    registers.resize(word_count * (varies(value) ? plan_.target.registers : 1));
    Register& result = registers[index * word_count];
    switch (node.op) {
        case Op::derivative:
            result = varies(value)
                         ? code_.derivative(defined_.at(first), index, std::bit_cast<Difference>(node.immediate))
                         : code_.constant(Type::real, 0, false);
            break;
        case Op::table: {
            Register table = code_.offset(frame_, plan_.frame.table_slot(node.immediate) * sizeof(Word));
            result = code_.from_words(code_.look_up(table, plan_.module.tables[node.immediate].size(), operand(0)),
                                      node.type);
            break;
        }
        case Op::texel:
        case Op::filtered_texel: {
            const auto source = std::bit_cast<TexelSource>(node.immediate);
            Register address = member(offsetof(KernelContext, texels) + source.memory * sizeof(Word*));
            Register texels = code_.load_fixed(code_.pointer_type(), address);
            Registers words;
            if (node.op == Op::filtered_texel) {
                Register row_length =
                    code_.load_fixed(code_.type(Type::integer, false),
                                     member(offsetof(KernelContext, row_lengths) + source.memory * sizeof(Word)));
                words = filter_texels(code_, texels, row_length, operand(0), varies(value), operand(1), operand(2));
            } else if (source.words == 1) {
                words = {code_.gather(texels, operand(0))};
            } else {
                words = gather_quadruples(code_, texels, operand(0), varies(value), source.stride);
            }
            std::copy(words.begin(), words.end(), &result);
            break;
        }
        case Op::texel_word: {
            const Word words = std::bit_cast<TexelSource>(plan_.module[first].immediate).words;
            result = defined_.at(first)[index * words + node.immediate];
            break;
        }
        default: result = code_.compute(node.op, type(first), operand(0), operand(1), operand(2));
    }
}

Register ValueEmitter::array(Word number) const {
    Register all = code_.load_fixed(code_.pointer_type(), member(offsetof(KernelContext, arrays)));
    return code_.offset(all, plan_.array_start(number) * sizeof(Word));
}

Register ValueEmitter::element(const Statement& access, int index) {
    const Value position = access.inputs.front();
    const int pixels = plan_.target.block_pixels();
    const int first_lane = index * plan_.target.lanes;
    if (varies(position)) {
        Register row = code_.compute(Op::multiply, Type::integer, wide(position, index),
                                     code_.constant(Type::integer, pixels, true));
        return code_.compute(Op::add, Type::integer, row, code_.sequence(first_lane, 1, pixels));
    }
    Register row = scalar(position);
    LLVMTypeRef row_type = LLVMArrayType(code_.type(Type::integer, false), pixels);
    return code_.offset(LLVMBuildGEP2(code_.builder(), row_type, array(access.immediate), &row, 1, ""),
                        first_lane * sizeof(Word));
}

Register ValueEmitter::read(const Statement& access, Register element) const {
    return varies(access.inputs.front()) ? code_.gather(array(access.immediate), element)
                                         : code_.load(code_.type(Type::integer, true), element);
}

void ValueEmitter::load(const Statement& statement) {
    Registers loaded;
    for (int index = 0; index < plan_.target.registers; ++index)
        loaded.push_back(read(statement, element(statement, index)));
    define(statement.outputs.front(), loaded);
}

void ValueEmitter::store(const Statement& statement, const Registers& mask) {
    for (int index = 0; index < plan_.target.registers; ++index) {
        Register location = element(statement, index);
        Register words = wide(statement.inputs[1], index);
        if (varies(statement.inputs.front())) {
            // Inactive pixels write to the padding after the last array.
            const std::size_t padding =
                plan_.array_start(plan_.module.arrays.size()) - plan_.array_start(statement.immediate);
            location = code_.select(mask[index], location, code_.constant(Type::integer, padding, true));
            code_.scatter(array(statement.immediate), location, words);
        } else {
            code_.store(code_.select(mask[index], words, read(statement, location)), location);
        }
    }
}

}  // namespace fragplay::cpu
