// The registers that hold each value of the function that is being emitted, and the code of its nodes and arrays.
#pragma once

#include <unordered_map>

#include "cpu/back/instructions.hpp"
#include "cpu/back/plan.hpp"

namespace fragplay::cpu {

class ValueEmitter {
public:
    /// `frame` and `context` are the kernel's arguments of those names.
    ValueEmitter(const Plan& plan, const Instructions& code, Register frame, Register context)
        : plan_(plan), code_(code), frame_(frame), context_(context) {}

    bool varies(Value value) const { return plan_.varies[value]; }
    Type type(Value value) const { return plan_.module[value].type; }
    /// Whether it is frame-invariant, or has been computed.
    bool is_available(Value value) const { return plan_.module.is_fixed(value) || defined_.contains(value); }
    /// One scalar, or if `wide`, which it must be for a value that varies, `Target::registers` vectors.
    Registers get(Value value, bool wide);
    void define(Value value, Registers registers) { defined_[value] = std::move(registers); }
    void compute(const Values& nodes);

    /// These take statements of their kind.
    void load(const Statement& statement);
    void store(const Statement& statement, const Registers& mask);

    /// The address of a member of the `KernelContext`.
    Register member(std::size_t offset) const { return code_.offset(context_, offset); }

private:
    /// What has been loaded or widened in one basic block, for the rest of it to use.
    struct Local {
        LLVMBasicBlockRef block = nullptr;
        Register scalar = nullptr;
        Register wide = nullptr;
    };

    Local& local(Value value);
    Register scalar(Value value);
    /// Register `index` of a value, widened if need be.
    Register wide(Value value, int index);
    void compute(Value value, int index);
    Register array(Word number) const;
    /// For register `index` of an array's element: an address if it is the same for all pixels, else word offsets.
    Register element(const Statement& access, int index);
    Register read(const Statement& access, Register element) const;

    const Plan& plan_;
    const Instructions& code_;
    Register frame_;
    Register context_;
    /// A texel has all the words of its first register, then those of the next.
    std::unordered_map<Value, Registers> defined_;
    std::unordered_map<Value, Local> locals_;
};

}  // namespace fragplay::cpu
