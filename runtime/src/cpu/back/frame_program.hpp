// The values that are fixed for a frame. They are too few to be worth machine code, so they are interpreted, once.
#pragma once

#include <unordered_map>
#include <vector>

#include "cpu/kernel.hpp"

namespace fragplay::cpu {

class FrameProgram {
public:
    /// The module must be scheduled.
    explicit FrameProgram(const Module& module);

    /// Where a fixed value that the code reads lies in what `run` returns.
    Word slot(Value value) const { return slots_.at(value); }
    /// The same for the first value of a table.
    Word table_slot(Word table) const { return table_slots_.at(table); }

    std::vector<Word> run(const FrameInputs& inputs, const KernelContext& context) const;

private:
    /// A node whose operands are slots, and whose result goes to the slot of its own position. A table's immediate is
    /// its first slot.
    struct Step {
        Node node;
        Type operand_type = Type::real;
    };

    void add(const Module& module, Value value);
    void add_table(const Module& module, Word table);

    std::vector<Step> steps_;
    std::unordered_map<Value, Word> slots_;
    std::unordered_map<Word, Word> table_slots_;
};

}  // namespace fragplay::cpu
