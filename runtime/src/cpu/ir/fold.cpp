// Making nodes. No rule here changes how a result is rounded, so a function gives the same numbers whether or not
// it is inlined: a noise lattice would show seams otherwise.
#include <algorithm>
#include <bit>
#include <cmath>

#include "cpu/ir/builder.hpp"
#include "cpu/ir/evaluate.hpp"
#include "cpu/ir/exact_rewrites.hpp"

namespace fragplay::cpu {

namespace {

bool commutes(Op op, Type type) {
    switch (op) {
        case Op::add:
        case Op::multiply:
        case Op::fused_multiply_add:
        case Op::min:
        case Op::max:
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::equal:
        case Op::not_equal: return true;
        case Op::lesser:
        case Op::greater: return type == Type::integer;
        default: return false;
    }
}

Type result_type(Op op, Type first, Type second) {
    switch (op) {
        case Op::less:
        case Op::less_equal:
        case Op::less_unsigned:
        case Op::equal:
        case Op::not_equal: return Type::boolean;
        case Op::select: return second;
        case Op::from_half:
        case Op::to_real: return Type::real;
        case Op::to_integer: return Type::integer;
        case Op::reinterpret: return first == Type::real ? Type::integer : Type::real;
        default: return first;
    }
}

bool has_exact_reciprocal(float value) {
    int exponent = 0;
    return std::abs(std::frexp(value, &exponent)) == 0.5F && std::isnormal(1 / value);
}

bool is_sum_of_squares(const Module& module, const Node& node) {
    constexpr int max_term_count = 4;
    const Node* term = &node;
    for (int count = 0; count < max_term_count && term->operands[0] == term->operands[1]; ++count) {
        if (term->op != Op::fused_multiply_add) return term->op == Op::multiply;
        term = &module[term->operands[2]];
    }
    return false;
}

}  // namespace

Value Builder::real(float value) { return constant(Type::real, std::bit_cast<Word>(value)); }
Value Builder::boolean(bool value) { return constant(Type::boolean, value ? true_word : 0); }

bool Builder::is(Value value, float real) const {
    return module_.is_constant(value) && std::bit_cast<float>(module_[value].immediate) == real;
}

bool Builder::is_word(Value value, Word bits) const {
    return module_.is_constant(value) && module_[value].immediate == bits;
}

Value Builder::make(Op op, Value a, Value b, Value c) {
    return make({op, result_type(op, module_[a].type, module_[b].type), 0, {a, b, c}});
}

Value Builder::make(Node node) {
    // One order for operands that commute, with any constant second.
    auto& [a, b, c] = node.operands;
    const auto rank = [&](Value value) { return std::pair(module_.is_constant(value), value); };
    if (commutes(node.op, node.type) && rank(b) < rank(a)) std::swap(a, b);

    if (const auto simpler = simplify(node)) return *simpler;
    const Value next = module_.value_count();
    const Value value = module_.intern(node);
    if (value == next && !module_.is_fixed(value)) work_ += cost(node.op);
    return value;
}

Value Builder::pick(const Values& values, Value index) {
    if (module_.is_constant(index)) return values.at(module_[index].immediate);
    if (std::equal(values.begin() + 1, values.end(), values.begin())) return values.front();
    const auto is_fixed = [&](Value value) { return module_.is_fixed(value); };
    if (values.size() > 3 && std::all_of(values.begin(), values.end(), is_fixed)) {
        return make({Op::table, module_[values.front()].type, module_.intern_table(values), {index}});
    }
    Value chosen = values.front();
    for (Word position = 1; position < values.size(); ++position) {
        chosen = make(Op::select, make(Op::equal, index, integer(position)), values[position], chosen);
    }
    return chosen;
}

std::optional<Value> Builder::simplify(const Node& node) {
    const auto [a, b, c] = node.operands;
    if (a == no_value) return {};
    const Node first = module_[a];
    const auto is_known = [&](Value value) { return value == no_value || module_.is_constant(value); };
    if (is_known(a) && is_known(b) && is_known(c)) {
        const auto bits = evaluate(node.op, first.type, {first.immediate, module_[b].immediate, module_[c].immediate});
        if (bits) return constant(node.type, *bits);
    }
    switch (node.op) {
        case Op::select: return simplify_select(a, b, c);
        case Op::negate:
        case Op::reinterpret: return first.op == node.op ? std::optional(first.operands[0]) : std::nullopt;
        default: return first.type == Type::real ? simplify_real(node) : simplify_integer(node);
    }
}

std::optional<Value> Builder::simplify_select(Value condition, Value a, Value b) {
    if (module_.is_constant(condition)) return is_word(condition, 0) ? b : a;
    if (a == b) return a;
    const Node test = module_[condition];
    if (test.op == Op::bit_xor && is_word(test.operands[1], true_word)) return make(Op::select, test.operands[0], b, a);
    if (module_[a].type == Type::boolean) {
        if (a == condition || is_word(a, true_word)) return make(Op::bit_or, condition, b);
        if (b == condition || is_word(b, 0)) return make(Op::bit_and, condition, a);
        if (is_word(a, 0)) return make(Op::bit_and, make(Op::bit_xor, condition, boolean(true)), b);
    }
    return {};
}

// As GPU compilers do, these take a product with a constant 0 to be 0, and ignore the sign of zero.
std::optional<Value> Builder::simplify_real(const Node& node) {
    const auto [a, b, c] = node.operands;
    const Node first = module_[a];
    switch (node.op) {
        case Op::add:
        case Op::subtract:
            if (is(b, 0)) return a;
            break;
        case Op::multiply:
            if (is(b, 0)) return b;
            if (is(b, 1)) return a;
            if (is(b, -1)) return make(Op::negate, a);
            break;
        case Op::divide: {
            if (!module_.is_constant(b)) break;
            const auto divisor = std::bit_cast<float>(module_[b].immediate);
            if (has_exact_reciprocal(divisor)) return make(Op::multiply, a, real(1 / divisor));
            if (!fuse_) break;
            if (const auto parts = split_reciprocal(divisor)) {
                return make(Op::fused_multiply_add, a, real(parts->high), make(Op::multiply, a, real(parts->low)));
            }
            break;
        }
        case Op::fused_multiply_add:
            if (is(b, 0) || is(b, 1) || is(b, -1) || is(c, 0)) return make(Op::add, make(Op::multiply, a, b), c);
            break;
        case Op::absolute:
            if (first.op == Op::absolute || first.op == Op::negate) return make(Op::absolute, first.operands[0]);
            break;
        case Op::floor:
            if (first.op == Op::floor || first.op == Op::to_real) return a;
            break;
        case Op::min:
        case Op::max: {
            // The processor's own instruction is enough where its second operand is a number.
            const Op plain = node.op == Op::min ? Op::lesser : Op::greater;
            if (module_.is_never_nan(b)) return make(plain, a, b);
            if (module_.is_never_nan(a)) return make(plain, b, a);
            break;
        }
        case Op::less:
        case Op::less_equal: return simplify_comparison(node);
        case Op::derivative:
            if (module_.is_fixed(a)) return real(0);
            break;
        default: break;
    }
    return {};
}

// Comparing a length with a constant needs no square root.
std::optional<Value> Builder::simplify_comparison(const Node& node) {
    const bool is_root_first = module_.is_constant(node.operands[1]);
    const Node root = module_[node.operands[is_root_first ? 0 : 1]];
    const Node limit = module_[node.operands[is_root_first ? 1 : 0]];
    if (root.op != Op::square_root || limit.op != Op::constant) return {};
    // The root of a negative number is not less than anything.
    if (is_root_first && !is_sum_of_squares(module_, module_[root.operands[0]])) return {};
    auto bound = std::bit_cast<float>(limit.immediate);
    if ((node.op == Op::less_equal) == is_root_first) bound = std::nextafter(bound, 2 * bound);
    const auto square = find_smallest_square(bound);
    if (!square) return {};
    return is_root_first ? make(Op::less, root.operands[0], real(*square))
                         : make(Op::less_equal, real(*square), root.operands[0]);
}

std::optional<Value> Builder::simplify_integer(const Node& node) {
    const auto [a, b, c] = node.operands;
    const Node first = module_[a];
    switch (node.op) {
        case Op::add:
        case Op::subtract:
        case Op::shift_left:
        case Op::shift_right:
        case Op::shift_right_signed:
            if (is_word(b, 0)) return a;
            break;
        case Op::multiply:
            if (is_word(b, 0)) return b;
            [[fallthrough]];
        case Op::divide:
        case Op::divide_unsigned:
            if (is_word(b, 1)) return a;
            break;
        case Op::bit_and:
            if (is_word(b, 0)) return b;
            if (is_word(b, true_word) || a == b) return a;
            break;
        case Op::bit_or:
            if (is_word(b, true_word)) return b;
            if (is_word(b, 0) || a == b) return a;
            break;
        case Op::bit_xor:
            if (is_word(b, 0)) return a;
            if (first.op == Op::bit_xor && first.operands[1] == b) return first.operands[0];
            break;
        case Op::lesser:
        case Op::greater:
            if ((first.op == Op::lesser || first.op == Op::greater) && first.operands[1] == b) {
                return first.op == node.op ? a : b;
            }
            break;
        default: break;
    }
    return {};
}

}  // namespace fragplay::cpu
