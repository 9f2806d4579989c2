#include "cpu/passes/estimate.hpp"

#include <algorithm>

#include "cpu/ir/evaluate.hpp"

namespace fragplay::cpu {

namespace {

constexpr std::int64_t branch_size = 3;
constexpr std::int64_t call_overhead = 6;
constexpr std::int64_t array_access_size = 8;
/// How much the copies of one function may add. Generating code takes most of the time to the first frame.
constexpr std::int64_t max_inlined_growth = 150;
/// The same for a small function in a loop, whose call costs much beside its body, and whose copies often share work.
constexpr std::int64_t max_small_size = 64;
constexpr std::int64_t max_hot_growth = 400;

/// The constants of one turn of a loop.
class Turn {
public:
    using Outside = std::function<std::optional<Word>(Value)>;

    Turn(const Module& module, const Statement& loop, const Outside& outside)
        : module_(module), loop_(loop), outside_(outside) {}

    /// Moves on to a turn whose parameters are these values of the present one.
    void enter(const Values& arguments) {
        std::unordered_map<Value, std::optional<Word>> next;
        for (std::size_t index = 0; index < arguments.size(); ++index)
            next[loop_.parameters[index]] = bits(arguments[index]);
        known_ = std::move(next);
    }

    std::optional<Word> bits(Value value, int depth = 0) {
        // A counter is a few operations from its parameter.
        constexpr int max_depth = 6;
        if (value == no_value) return 0;
        if (module_.anchor(value) < loop_.first_value) return outside_(value);
        if (const auto found = known_.find(value); found != known_.end()) return found->second;
        const Node& node = module_[value];
        if (node.op == Op::pinned || depth > max_depth) return {};

        std::array<Word, 3> operands{};
        bool all_known = true;
        for (std::size_t index = 0; index < operands.size(); ++index) {
            const auto operand = bits(node.operands[index], depth + 1);
            if (node.op == Op::bit_and && index < 2 && operand == Word{0}) return operand;
            if (node.op == Op::bit_or && operand == true_word) return operand;
            all_known = all_known && operand;
            operands[index] = operand.value_or(0);
        }
        return known_[value] = all_known ? evaluate(node.op, module_[node.operands[0]].type, operands) : std::nullopt;
    }

private:
    const Module& module_;
    const Statement& loop_;
    const Outside& outside_;
    std::unordered_map<Value, std::optional<Word>> known_;
};

}  // namespace

std::int64_t get_call_size(std::size_t value_count) { return call_overhead + static_cast<std::int64_t>(value_count); }

Estimator::Estimator(const Module& module)
    : module_(module), callers_(module.functions.size()), is_called_in_loop_(module.functions.size()) {
    for (const Function& function : module.functions) {
        for_each_statement(function.body, [&](const Statement& statement) {
            if (statement.kind == Kind::call) ++callers_[statement.immediate];
            if (statement.kind != Kind::loop) return;
            for_each_statement(statement.body, [&](const Statement& inner) {
                if (inner.kind == Kind::call) is_called_in_loop_[inner.immediate] = true;
            });
        });
    }
    for (const Function& function : module.functions) {
        std::unordered_set<Value> fixed;
        sizes_.push_back(size(function.body, fixed));
    }
}

bool Estimator::is_always_inlined(Word function) const {
    const Function& callee = module_.functions[function];
    const std::int64_t call = get_call_size(callee.parameters.size() + callee.results().size());
    const bool is_small_and_hot = sizes_[function] <= max_small_size && is_called_in_loop_[function];
    return (sizes_[function] - call) * (callers_[function] - 1) <=
           (is_small_and_hot ? max_hot_growth : max_inlined_growth);
}

std::int64_t Estimator::size(const Region& region, std::unordered_set<Value>& fixed) const {
    const auto is_fixed = [&](Value value) { return module_.is_fixed(value) || fixed.contains(value); };
    const auto all_fixed = [&](const auto& values) { return std::all_of(values.begin(), values.end(), is_fixed); };
    std::int64_t total = 0;
    for (const auto& statement : region) {
        for (const Value value : statement->prelude) {
            if (all_fixed(module_[value].operands)) {
                fixed.insert(value);
            } else {
                total += cost(module_[value].op);
            }
        }
        std::int64_t own = size(statement->body, fixed);
        if (statement->kind == Kind::loop) {
            own += branch_size;
        } else if (statement->kind == Kind::load || statement->kind == Kind::store) {
            own += array_access_size;
        } else if (all_fixed(statement->inputs) || statement->kind == Kind::finish) {
            if (own == 0) fixed.insert(statement->outputs.begin(), statement->outputs.end());
        } else if (statement->kind == Kind::call) {
            own = is_always_inlined(statement->immediate)
                      ? sizes_[statement->immediate]
                      : get_call_size(statement->inputs.size() + statement->outputs.size());
        } else {
            own += statement->kind == Kind::when ? branch_size : 1;
        }
        total += own;
    }
    return total;
}

std::optional<int> Estimator::count_turns(const Statement& loop, int limit,
                                          const std::function<std::optional<Word>(Value)>& outside) const {
    if (loop.body.back()->kind != Kind::repeat) return 0;
    Turn turn(module_, loop, outside);
    turn.enter(loop.inputs);
    const auto ends_loop = [&](const auto& statement) {
        return statement->kind == Kind::when && statement->body.back()->target == &loop &&
               turn.bits(statement->inputs.front()) == true_word;
    };
    // A loop with `continue` has its test at the start of the scope that this leaves.
    const Statement& first = *loop.body.front();
    for (int turns = 0; turns <= limit; ++turns) {
        if (first.kind == Kind::scope && ends_loop(first.body.front())) return turns;
        if (std::any_of(loop.body.begin(), loop.body.end(), ends_loop)) return turns;
        turn.enter(loop.body.back()->inputs);
    }
    return {};
}

}  // namespace fragplay::cpu
