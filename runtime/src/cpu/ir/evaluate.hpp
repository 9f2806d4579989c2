// What each operation computes: for folding constants, and for the values that are fixed for a frame.
#pragma once

#include <array>
#include <optional>

#include "cpu/ir/ir.hpp"

namespace fragplay::cpu {

/// A true boolean, as generated code holds it.
inline constexpr Word true_word = ~Word{0};

/// Gives the same bits as the generated code. Nothing for an operation that needs more than its operands.
/// `operand_type` is the first operand's.
std::optional<Word> evaluate(Op op, Type operand_type, const std::array<Word, 3>& operands);

}  // namespace fragplay::cpu
