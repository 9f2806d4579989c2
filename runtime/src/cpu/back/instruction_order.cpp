// An out-of-order processor overlaps only the few dozen instructions in its scheduler. Source order has low register
// pressure, but fills that scheduler with one dependency chain. So instructions keep their source order, except that
// later ones move into each long stall, as far as that spills no value which is needed before them.
#include "cpu/back/instruction_order.hpp"

#include <algorithm>
#include <unordered_map>

namespace fragplay::cpu {

namespace {

/// Source order computes this many nodes for one register before the next.
constexpr std::size_t run_length = 24;
/// A run continues this far past a texel's words, so that they are filtered before another register's are loaded.
constexpr std::size_t texel_filter_length = 40;
constexpr std::size_t max_run_length = 150;
/// How many pending instructions may fill a stall.
constexpr std::size_t window_size = 100;
/// Time is counted in issue slots.
constexpr int slots_per_cycle = 3;
/// The processor hides a stall of this length by itself.
constexpr int max_stall = 10 * slots_per_cycle;
/// Left for constants and masks.
constexpr int reserved_register_count = 5;
constexpr int not_issued = -1;

/// In cycles, typical of current processors.
int get_latency(const Module& module, const Node& node) {
    const bool is_float = module[node.operands[0]].type == Type::real;
    switch (node.op) {
        case Op::reinterpret:
        case Op::texel_word: return 0;
        case Op::add:
        case Op::subtract: return is_float ? 3 : 1;
        case Op::multiply:
        case Op::floor:
        case Op::truncate:
        case Op::round:
        case Op::to_real:
        case Op::to_integer: return 3;
        case Op::fused_multiply_add: return 4;
        case Op::min:
        case Op::max: return 2;
        case Op::derivative:
        case Op::from_half: return 7;
        case Op::divide:
        case Op::divide_unsigned:
        case Op::table: return 11;
        case Op::square_root: return 15;
        case Op::texel:
        case Op::filtered_texel: return 25;
        default: return 1;
    }
}

int count_slots(Op op) { return op == Op::divide || op == Op::square_root ? 1 : cost(op); }

/// Where the run of nodes that starts at `first` ends.
std::size_t find_run_end(const Module& module, const Values& nodes, std::size_t first) {
    std::size_t end = first + run_length;
    for (std::size_t index = first; index < std::min({end, first + max_run_length, nodes.size()}); ++index) {
        const Op op = module[nodes[index]].op;
        // A derivative starts a run, since it reads its operand in every register.
        if (op == Op::derivative && index > first) return index;
        if (op == Op::texel_word) end = index + texel_filter_length;
    }
    return std::min({end, first + max_run_length, nodes.size()});
}

std::vector<NodeInstance> get_source_order(const Module& module, const Values& nodes, int register_count) {
    std::vector<NodeInstance> order;
    for (std::size_t first = 0, end = 0; first < nodes.size(); first = end) {
        end = find_run_end(module, nodes, first);
        for (int register_index = 0; register_index < register_count; ++register_index) {
            for (std::size_t index = first; index < end; ++index) order.push_back({nodes[index], register_index});
        }
    }
    return order;
}

class ListScheduler {
public:
    ListScheduler(const Module& module, const std::vector<bool>& varies, const Values& nodes, const Target& target)
        : module_(module),
          source_order_(get_source_order(module, nodes, target.registers)),
          capacity_(target.machine_register_count - reserved_register_count) {
        const int register_count = target.registers;
        instructions_.resize(source_order_.size());
        std::unordered_map<std::size_t, int> ids;
        const auto get_key = [&](Value value, int index) { return std::size_t{value} * register_count + index; };
        for (int id = 0; id < std::ssize(source_order_); ++id) {
            const auto [value, own_index] = source_order_[id];
            for (const Value operand : module[value].operands) {
                for (int index = 0; varies[operand] && index < register_count; ++index) {
                    if (index != own_index && module[value].op != Op::derivative) continue;
                    const auto [known, is_new] = ids.try_emplace(get_key(operand, index), std::ssize(instructions_));
                    if (is_new) instructions_.push_back({.finish_time = 0});
                    add_dependency(id, known->second);
                }
            }
            ids[get_key(value, own_index)] = id;
        }
        for (Instruction& instruction : instructions_) std::reverse(instruction.users.begin(), instruction.users.end());
    }

    void append_order(std::vector<NodeInstance>& order) {
        std::vector<int> pending;
        for (int next = 0; next < std::ssize(source_order_) || !pending.empty();) {
            while (next < std::ssize(source_order_) && pending.size() < window_size) pending.push_back(next++);
            const int id = choose_next(pending);
            pending.erase(std::find(pending.begin(), pending.end(), id));
            issue(id);
            order.push_back(source_order_[id]);
        }
    }

private:
    /// Its id is its index in source order. Values from earlier blocks follow those.
    struct Instruction {
        std::vector<int> operands;
        /// Those not yet issued, with the earliest last.
        std::vector<int> users;
        int unissued_operand_count = 0;
        int ready_time = 0;
        int finish_time = not_issued;
    };

    void add_dependency(int user, int operand) {
        std::vector<int>& users = instructions_[operand].users;
        if (!users.empty() && users.back() == user) return;
        users.push_back(user);
        instructions_[user].operands.push_back(operand);
        if (instructions_[operand].finish_time == not_issued) ++instructions_[user].unissued_operand_count;
    }

    bool is_in_register(int id) const {
        return std::find(in_registers_.begin(), in_registers_.end(), id) != in_registers_.end();
    }

    /// The value in a register whose next use is latest.
    std::vector<int>::iterator find_spill_candidate() {
        return std::max_element(in_registers_.begin(), in_registers_.end(), [&](int a, int b) {
            return instructions_[a].users.back() < instructions_[b].users.back();
        });
    }

    bool frees_register(const Instruction& instruction) const {
        return std::any_of(instruction.operands.begin(), instruction.operands.end(), [&](int operand) {
            return instructions_[operand].users.size() == 1 && is_in_register(operand);
        });
    }

    /// The first instruction that would not stall for long, or else the one that is ready soonest.
    int choose_next(const std::vector<int>& pending) {
        const bool is_full = in_registers_.size() == capacity_;
        const int spill_use = is_full ? instructions_[*find_spill_candidate()].users.back() : pending.back() + 1;
        int best = pending.front();
        for (const int id : pending) {
            if (instructions_[best].ready_time <= clock_ + max_stall) break;
            const Instruction& candidate = instructions_[id];
            if (candidate.unissued_operand_count == 0 && candidate.ready_time < instructions_[best].ready_time &&
                (id < spill_use || frees_register(candidate))) {
                best = id;
            }
        }
        return best;
    }

    void issue(int id) {
        Instruction& instruction = instructions_[id];
        const Node& node = module_[source_order_[id].value];
        clock_ = std::max(clock_, instruction.ready_time - max_stall) + count_slots(node.op);
        instruction.finish_time =
            std::max(clock_, instruction.ready_time) + get_latency(module_, node) * slots_per_cycle;
        for (const int user : instruction.users) {
            --instructions_[user].unissued_operand_count;
            instructions_[user].ready_time = std::max(instructions_[user].ready_time, instruction.finish_time);
        }
        for (const int operand : instruction.operands) {
            std::vector<int>& users = instructions_[operand].users;
            users.erase(std::prev(std::find(users.rbegin(), users.rend(), id).base()));
            update_registers(operand);
        }
        update_registers(id);
    }

    void update_registers(int id) {
        if (instructions_[id].users.empty()) {
            std::erase(in_registers_, id);
        } else if (!is_in_register(id)) {
            in_registers_.push_back(id);
            if (in_registers_.size() > capacity_) in_registers_.erase(find_spill_candidate());
        }
    }

    const Module& module_;
    std::vector<NodeInstance> source_order_;
    std::vector<Instruction> instructions_;
    /// The values that the register allocator should have in registers, and how many fit.
    std::vector<int> in_registers_;
    std::size_t capacity_;
    int clock_ = 0;
};

}  // namespace

std::vector<NodeInstance> order_instructions(const Module& module, const std::vector<bool>& varies, const Values& nodes,
                                             const Target& target) {
    // Scalars go first: they depend on no vector.
    std::vector<NodeInstance> order;
    Values varying;
    for (const Value value : nodes) {
        if (varies[value]) {
            varying.push_back(value);
        } else {
            order.push_back({value});
        }
    }
    ListScheduler(module, varies, varying, target).append_order(order);
    return order;
}

}  // namespace fragplay::cpu
