// Arithmetic that builds nodes, so that built-in functions read as formulas.
#pragma once

#include <initializer_list>
#include <vector>

#include "cpu/ir/builder.hpp"

namespace fragplay::cpu {

/// A value, and the builder that adds to it.
struct Expr {
    Builder* builder = nullptr;
    Value value = no_value;

    Type type() const { return builder->module()[value].type; }
    Expr with(Value other) const { return {builder, other}; }
};

using Exprs = std::vector<Expr>;

Values values_of(const Exprs& expressions);
Exprs expressions_of(Builder& builder, const Values& values);

/// An expression or a literal.
class Operand {
public:
    Operand(Expr expression) : value_(expression.value) {}
    Operand(float literal);
    Operand(int literal) : type_(Type::integer), bits_(static_cast<Word>(literal)) {}

    Expr in(Builder& builder) const { return {&builder, value_ != no_value ? value_ : builder.constant(type_, bits_)}; }

private:
    Value value_ = no_value;
    Type type_ = Type::real;
    Word bits_ = 0;
};

Expr apply(Op op, Expr a);
Expr apply(Op op, Expr a, Operand b);
Expr select(Expr condition, Operand a, Operand b);
/// `a * b + c`, fused where that is quick.
Expr multiply_add(Expr a, Operand b, Operand c);
/// `a * b + c` with one rounding on any processor.
Expr fused_multiply_add(Expr a, Operand b, Operand c);
/// The coefficients start with the constant term.
Expr polynomial(Expr x, std::initializer_list<float> coefficients);

inline Expr operator+(Expr a, Operand b) { return apply(Op::add, a, b); }
inline Expr operator-(Expr a, Operand b) { return apply(Op::subtract, a, b); }
inline Expr operator-(float a, Expr b) { return Operand(a).in(*b.builder) - b; }
inline Expr operator*(Expr a, Operand b) { return apply(Op::multiply, a, b); }
inline Expr operator/(Expr a, Operand b) { return apply(Op::divide, a, b); }
inline Expr operator/(float a, Expr b) { return Operand(a).in(*b.builder) / b; }
inline Expr operator-(Expr a) { return apply(Op::negate, a); }
inline Expr operator&(Expr a, Operand b) { return apply(Op::bit_and, a, b); }
inline Expr operator|(Expr a, Operand b) { return apply(Op::bit_or, a, b); }
inline Expr operator^(Expr a, Operand b) { return apply(Op::bit_xor, a, b); }
inline Expr operator!(Expr a) { return a ^ a.with(a.builder->boolean(true)); }
inline Expr operator<<(Expr a, Operand b) { return apply(Op::shift_left, a, b); }
/// Fills with zeros.
inline Expr operator>>(Expr a, Operand b) { return apply(Op::shift_right, a, b); }
inline Expr operator<(Expr a, Operand b) { return apply(Op::less, a, b); }
inline Expr operator<=(Expr a, Operand b) { return apply(Op::less_equal, a, b); }
inline Expr operator>(Expr a, Operand b) { return b.in(*a.builder) < a; }
inline Expr operator>=(Expr a, Operand b) { return b.in(*a.builder) <= a; }
inline Expr equal(Expr a, Operand b) { return apply(Op::equal, a, b); }
inline Expr not_equal(Expr a, Operand b) { return apply(Op::not_equal, a, b); }

inline Expr abs(Expr a) { return apply(Op::absolute, a); }
inline Expr sqrt(Expr a) { return apply(Op::square_root, a); }
inline Expr floor(Expr a) { return apply(Op::floor, a); }
inline Expr round(Expr a) { return apply(Op::round, a); }
inline Expr lesser(Expr a, Operand b) { return apply(Op::lesser, a, b); }
inline Expr greater(Expr a, Operand b) { return apply(Op::greater, a, b); }
/// NaN becomes `low`.
inline Expr clamp(Expr a, Operand low, Operand high) { return lesser(greater(a, low), high); }
inline Expr to_real(Expr a) { return apply(Op::to_real, a); }
inline Expr to_integer(Expr a) { return apply(Op::to_integer, a); }
inline Expr reinterpret(Expr a) { return apply(Op::reinterpret, a); }
inline Expr from_half(Expr a) { return apply(Op::from_half, a); }
Expr derivative(Expr a, Difference difference);

}  // namespace fragplay::cpu
