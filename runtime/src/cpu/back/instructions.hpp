// LLVM instructions for one scalar or one vector register.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cpu/back/llvm.hpp"
#include "cpu/back/target.hpp"
#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

/// An LLVM value: a vector of `Target::lanes` for what differs between pixels, else a scalar.
using Register = LLVMValueRef;
using Registers = std::vector<Register>;

class Instructions {
public:
    Instructions(LLVMModuleRef module, const Target& target);

    LLVMBuilderRef builder() const { return builder_.get(); }
    int lanes() const { return target_.lanes; }
    LLVMContextRef context() const { return context_; }
    LLVMTypeRef pointer_type() const { return LLVMPointerTypeInContext(context_, 0); }
    LLVMTypeRef type(Type type, bool wide) const;

    Register constant(Type of, Word bits, bool wide) const;
    Register integer(Word bits) const { return constant(Type::integer, bits, false); }
    /// `lane / divisor % modulus` in each lane, counting lanes from `first_lane`.
    Register sequence(int first_lane, int divisor, int modulus) const;
    Register widen(Register scalar, Type of) const;
    /// As it is stored or passed, and back.
    Register to_words(Register value) const;
    Register from_words(Register words, Type of) const;

    /// Any operation that needs only its operands, which are all wide or all scalar. `of` is the type of the first.
    Register compute(Op op, Type of, Register a, Register b = nullptr, Register c = nullptr) const;
    /// `a * b + c`, fused where `Builder` fuses it.
    Register multiply_add(Register a, Register b, Register c) const;
    Register select(Register condition, Register a, Register b) const;
    /// Lanes count through `a`, then `b`.
    Register shuffle(Register a, Register b, const std::vector<int>& lanes) const;
    /// A scalar boolean.
    Register any(std::span<const Register> masks) const;
    /// For register `index` of a value that `registers` hold.
    Register derivative(std::span<const Register> registers, int index, Difference difference) const;

    /// Ends the current basic block with a jump to a new one.
    void start_basic_block() const;
    /// A stack slot of the current function.
    Register allocate(LLVMTypeRef of) const;
    Register offset(Register pointer, std::size_t bytes) const;
    Register load(LLVMTypeRef of, Register pointer) const;
    /// The same, from memory that does not change while the kernel runs.
    Register load_fixed(LLVMTypeRef of, Register pointer) const;
    void store(Register value, Register pointer) const;
    /// Stores a vector in a stack slot. Loading its lanes from there is faster than extracting them.
    Register spill(Register vector) const;
    Register load_lane(Register slot, int lane) const;
    /// The word at `index`, for each lane if it is wide. If not, the word must be fixed.
    Register gather(Register base, Register index) const;
    /// The same from a table that does not change, past whose end a register's worth may be read.
    Register look_up(Register table, std::size_t length, Register index) const;
    void scatter(Register base, Register index, Register words) const;

private:
    Register get_word_address(Register base, Register index) const;
    /// A masked gather or scatter of words, whose addresses are `arguments[address_index]`.
    Register call_masked(std::string_view intrinsic, LLVMTypeRef value_type, Registers arguments,
                         unsigned address_index) const;
    Register call(std::string_view intrinsic, std::vector<LLVMTypeRef> overloads, Registers arguments) const;
    /// `element`, as wide as `model`.
    LLVMTypeRef like(Register model, LLVMTypeRef element) const;
    Register to_boolean(Register bits) const;
    Register compute_real(Op op, Register a, Register b, Register c) const;
    Register compute_integer(Op op, Register a, Register b) const;
    Register divide(Register a, Register b, bool is_signed) const;
    Register fused_multiply_add(Register a, Register b, Register c) const;
    Register min_or_max(Op op, Register a, Register b) const;

    LLVMModuleRef module_;
    LLVMContextRef context_;
    const Target& target_;
    Owned<LLVMBuilderRef, LLVMDisposeBuilder> builder_;
    LLVMTypeRef word_;
};

}  // namespace fragplay::cpu
