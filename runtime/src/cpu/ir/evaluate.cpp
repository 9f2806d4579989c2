#include "cpu/ir/evaluate.hpp"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <Imath/half.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fragplay::cpu {

namespace {

/// What x86 makes of a real that no integer can hold.
constexpr Word indefinite_integer = 0x80000000;

Word word(float real) { return std::bit_cast<Word>(real); }
Word word(bool truth) { return truth ? true_word : 0; }

std::optional<Word> evaluate_real(Op op, float a, float b, float c) {
    switch (op) {
        case Op::add: return word(a + b);
        case Op::subtract: return word(a - b);
        case Op::multiply: return word(a * b);
        case Op::divide: return word(a / b);
        case Op::fused_multiply_add: return word(std::fma(a, b, c));
        case Op::negate: return word(-a);
        case Op::absolute: return word(std::abs(a));
        case Op::square_root: return word(std::sqrt(a));
        case Op::floor: return word(std::floor(a));
        case Op::truncate: return word(std::trunc(a));
        case Op::round: return word(std::nearbyint(a));
        case Op::lesser: return word(a < b ? a : b);
        case Op::greater: return word(a > b ? a : b);
        case Op::min: return word(a < b || std::isnan(b) ? a : b);
        case Op::max: return word(a > b || std::isnan(b) ? a : b);
        case Op::less: return word(a < b);
        case Op::less_equal: return word(a <= b);
        case Op::equal: return word(a == b);
        case Op::not_equal: return word(a != b);
        case Op::to_integer:
            return std::abs(a) < 0x1p31F ? static_cast<Word>(static_cast<std::int32_t>(a)) : indefinite_integer;
        default: return {};
    }
}

std::optional<Word> evaluate_integer(Op op, Word a, Word b) {
    const std::int64_t signed_a = static_cast<std::int32_t>(a);
    const std::int64_t signed_b = static_cast<std::int32_t>(b);
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return b == 0 ? 0 : static_cast<Word>(signed_a / signed_b);
        case Op::divide_unsigned: return b == 0 ? 0 : a / b;
        case Op::negate: return 0 - a;
        case Op::absolute: return static_cast<Word>(std::abs(signed_a));
        case Op::lesser: return signed_a < signed_b ? a : b;
        case Op::greater: return signed_a > signed_b ? a : b;
        case Op::lesser_unsigned: return std::min(a, b);
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::bit_xor: return a ^ b;
        case Op::shift_left: return a << b % 32;
        case Op::shift_right: return a >> b % 32;
        case Op::shift_right_signed: return static_cast<Word>(signed_a >> b % 32);
        case Op::less: return word(signed_a < signed_b);
        case Op::less_equal: return word(signed_a <= signed_b);
        case Op::less_unsigned: return word(a < b);
        case Op::equal: return word(a == b);
        case Op::not_equal: return word(a != b);
        case Op::from_half: return word(imath_half_to_float(static_cast<imath_half_bits_t>(a)));
        case Op::to_real: return word(static_cast<float>(signed_a));
        default: return {};
    }
}

}  // namespace

std::optional<Word> evaluate(Op op, Type operand_type, const std::array<Word, 3>& operands) {
    const auto [a, b, c] = operands;
    if (op == Op::select) return a != 0 ? b : c;
    if (op == Op::reinterpret) return a;
    if (operand_type != Type::real) return evaluate_integer(op, a, b);
    return evaluate_real(op, std::bit_cast<float>(a), std::bit_cast<float>(b), std::bit_cast<float>(c));
}

}  // namespace fragplay::cpu
