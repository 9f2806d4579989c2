// Instruction order, and machine code for instruction sets that this processor may lack.
#include <map>
#include <random>

#include "cpu/back/instruction_order.hpp"
#include "cpu/back/machine_code.hpp"
#include "unit/cpu/modules.hpp"
#include "unit/cpu/random_program.hpp"

namespace fragplay::cpu {
namespace {

/// One basic block, whose first value is a varying parameter.
class InstructionOrder : public testing::Test {
protected:
    Value add_node(Op op, Value a, Value b = no_value) {
        const Value next = module_.value_count();
        const Value value = module_.intern({op, Type::real, 0, {a, b}});
        if (value == next) nodes_.push_back(value);
        return value;
    }

    std::vector<NodeInstance> get_order(int register_count) const {
        std::vector<bool> varies(module_.value_count(), true);
        varies[no_value] = false;
        return order_instructions(module_, varies, nodes_, {.registers = register_count, .machine_register_count = 16});
    }

    Module module_;
    Value parameter_ = module_.pin(Type::real);
    Values nodes_;
};

TEST_F(InstructionOrder, HasEachInstanceOnceAndAfterItsOperands) {
    std::mt19937 random(1);
    const auto choose_operand = [&] {
        return module_.value_count() - 1 - random() % std::min<Value>(module_.value_count() - 1, 20);
    };
    for (int count = 0; count < 1000; ++count) {
        const Op op = std::array{Op::add, Op::multiply, Op::divide, Op::lesser, Op::derivative}[random() % 5];
        const Value first = choose_operand();
        add_node(op, first, op == Op::derivative ? no_value : choose_operand());
    }
    for (const int register_count : {1, 2, 4}) {
        const unsigned all = (1U << register_count) - 1;
        std::map<Value, unsigned> computed{{no_value, all}, {parameter_, all}};
        for (const auto [value, index] : get_order(register_count)) {
            const unsigned needed = module_[value].op == Op::derivative ? all : 1U << index;
            for (const Value operand : module_[value].operands) ASSERT_EQ(computed[operand] & needed, needed);
            ASSERT_EQ(computed[value] >> index & 1U, 0);
            computed[value] |= 1U << index;
        }
        for (const Value value : nodes_) ASSERT_EQ(computed[value], all);
    }
}

TEST_F(InstructionOrder, InterleavesTheRegistersOfADependencyChain) {
    for (Value value = parameter_; nodes_.size() < 20;) value = add_node(Op::square_root, value);
    std::vector<int> counts(4);
    for (const NodeInstance instance : get_order(4)) {
        ++counts[instance.register_index];
        EXPECT_LE(counts.front() - counts.back(), 2);
    }
}

TEST_F(InstructionOrder, KeepsSourceOrderWhereNothingStalls) {
    for (int count = 0; count < 10; ++count) add_node(Op::add, parameter_, module_.pin(Type::real));
    const std::vector<NodeInstance> order = get_order(2);
    for (std::size_t index = 0; index < nodes_.size(); ++index) EXPECT_EQ(order[index], NodeInstance{nodes_[index]});
}

TEST(MachineCode, IsGeneratedForAvx512OnAnyX86Processor) {
    Target target = host_target();
    if (!target.triple.starts_with("x86_64")) GTEST_SKIP() << "this is not an x86 processor";
    target = {.triple = target.triple,
              .processor = "skylake-avx512",
              .lanes = 16,
              .has_mask_registers = true,
              .permute = "llvm.x86.avx512.permvar.si.512"};
    for (unsigned seed = 0; seed < 3; ++seed) {
        const Project project{.passes = {{.code = {{"test.glsl", 1, random_program(seed)}}}}};
        const Plan plan({.pass = compile_and_validate(project).passes.front()}, Purpose::draw, target, nullptr);
        EXPECT_NE(LoadedKernel(generate_code(plan, 1)).entry(), nullptr);
    }
}

}  // namespace
}  // namespace fragplay::cpu
