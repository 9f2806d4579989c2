#include "cpu/ir/expression.hpp"

#include <bit>
#include <iterator>

namespace fragplay::cpu {

Values values_of(const Exprs& expressions) {
    Values values;
    values.reserve(expressions.size());
    for (const Expr expression : expressions) values.push_back(expression.value);
    return values;
}

Exprs expressions_of(Builder& builder, const Values& values) {
    Exprs expressions;
    expressions.reserve(values.size());
    for (const Value value : values) expressions.push_back({&builder, value});
    return expressions;
}

Operand::Operand(float literal) : bits_(std::bit_cast<Word>(literal)) {}

Expr apply(Op op, Expr a) { return a.with(a.builder->make(op, a.value)); }

Expr apply(Op op, Expr a, Operand b) { return a.with(a.builder->make(op, a.value, b.in(*a.builder).value)); }

Expr select(Expr condition, Operand a, Operand b) {
    Builder& builder = *condition.builder;
    return {&builder, builder.make(Op::select, condition.value, a.in(builder).value, b.in(builder).value)};
}

Expr fused_multiply_add(Expr a, Operand b, Operand c) {
    Builder& builder = *a.builder;
    return {&builder, builder.make(Op::fused_multiply_add, a.value, b.in(builder).value, c.in(builder).value)};
}

Expr multiply_add(Expr a, Operand b, Operand c) { return a.builder->fuses() ? fused_multiply_add(a, b, c) : a * b + c; }

Expr derivative(Expr a, Difference difference) {
    return a.with(a.builder->make({Op::derivative, Type::real, std::bit_cast<Word>(difference), {a.value}}));
}

Expr polynomial(Expr x, std::initializer_list<float> coefficients) {
    auto coefficient = std::rbegin(coefficients);
    Expr sum = Operand(*coefficient).in(*x.builder);
    while (++coefficient != std::rend(coefficients)) sum = multiply_add(sum, x, *coefficient);
    return sum;
}

}  // namespace fragplay::cpu
