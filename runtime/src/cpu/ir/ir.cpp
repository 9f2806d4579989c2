#include "cpu/ir/ir.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "fragplay/error.hpp"

namespace fragplay::cpu {

namespace {

/// Far above the largest real shaders, which need a twentieth of it.
constexpr std::size_t max_values = 8'000'000;

}  // namespace

Module::Module() : entries_{Entry{.node = {.op = Op::pinned}}} {}

std::size_t Module::NodeHash::operator()(const Node& node) const {
    std::size_t hash = static_cast<std::size_t>(node.op) << 32U | node.immediate;
    for (const Value operand : node.operands) hash = hash * 0x9e3779b97f4a7c15 + operand;
    return hash;
}

bool Module::gives_number(const Node& node) const {
    const auto number = [&](std::size_t index) { return is_never_nan(node.operands[index]); };
    switch (node.op) {
        case Op::constant: return !std::isnan(std::bit_cast<float>(node.immediate));
        case Op::to_real: return true;
        case Op::negate:
        case Op::absolute:
        case Op::floor: return number(0);
        case Op::lesser:
        case Op::greater: return number(1);
        case Op::select: return number(1) && number(2);
        default: return false;
    }
}

Value Module::intern(const Node& node) {
    const auto [known, is_new] = known_.try_emplace(node, value_count());
    if (is_new) {
        Value newest = no_value;
        for (const Value operand : node.operands) newest = std::max(newest, anchor(operand));
        const Value value = pin(node.type, gives_number(node));
        entries_[value].node = node;
        entries_[value].anchor = newest;
    }
    return known->second;
}

Value Module::pin(Type type, bool never_nan) {
    if (entries_.size() >= max_values) throw Error("the shader is too large for the CPU engine");
    const Value value = value_count();
    entries_.push_back({.node = {.op = Op::pinned, .type = type}, .anchor = value, .never_nan = never_nan});
    return value;
}

Word Module::intern_table(const Values& values) {
    const auto [known, is_new] = known_tables_.try_emplace(values, static_cast<Word>(tables.size()));
    if (is_new) tables.push_back(values);
    return known->second;
}

int cost(Op op) {
    switch (op) {
        case Op::constant:
        case Op::input:
        case Op::pinned:
        case Op::reinterpret:
        case Op::texel_word: return 0;
        case Op::from_half:
        case Op::min:
        case Op::max: return 2;
        case Op::divide:
        case Op::square_root:
        case Op::derivative: return 3;
        case Op::divide_unsigned:
        case Op::table: return 8;
        case Op::texel: return 20;
        case Op::filtered_texel: return 50;
        case Op::power: return 30;
        default: return 1;
    }
}

}  // namespace fragplay::cpu
