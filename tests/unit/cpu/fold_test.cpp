// Simplifications that the builder makes, none of which may change a result.
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "cpu/ir/exact_rewrites.hpp"
#include "unit/cpu/modules.hpp"
#include "unit/cpu/pictures.hpp"

namespace fragplay::cpu {
namespace {

TEST(Fold, SharesEqualNodesInEitherOperandOrder) {
    EXPECT_EQ(count_nodes(optimise_code("o.xy = vec2(sqrt(p.x + p.y), sqrt(p.y + p.x));"), Op::square_root), 1);
}

TEST(Fold, RemovesIdentities) {
    EXPECT_EQ(count_nodes(optimise_code("o.x = sqrt(p.x) - sqrt(-(-p.x) * 1. + 0.) * 2.;"), Op::square_root), 1);
}

TEST(Fold, ChecksForNanOnlyWhereBothOperandsMayBeNan) {
    EXPECT_EQ(count_nodes(optimise_code("o.x = min(min(1., p.x), p.y);"), Op::min), 0);
    EXPECT_EQ(count_nodes(optimise_code("o.x = min(p.x, p.y);"), Op::min), 1);
}

TEST(Fold, FlattensOnlyCheapBranches) {
    EXPECT_EQ(count_statements(optimise_code("if (p.x > p.y) o.x = p.x + 1.;"), Kind::when), 0);
    EXPECT_EQ(count_statements(optimise_code("if (p.x > p.y) o.x = sin(p.x);"), Kind::when), 1);
}

TEST(Fold, ReplacesDivisionByAConstant) {
    EXPECT_EQ(count_nodes(optimise_code("o = p.x / vec4(4, 289, -7, 1.15);"), Op::divide), 0);
    EXPECT_EQ(count_nodes(optimise_code("o.x = p.x / 1e30;"), Op::divide), 1);
}

TEST(Fold, ComparesLengthsWithoutASquareRoot) {
    EXPECT_EQ(count_nodes(optimise_code("o.xy = vec2(length(p) < 2., sqrt(p.x) > 3.);"), Op::square_root), 0);
    EXPECT_EQ(count_nodes(optimise_code("o.x = float(sqrt(p.x) < 3.);"), Op::square_root), 1);
}

/// Counts the floats from 1 to 2 whose quotient `reciprocal` gets wrong.
int count_wrong_quotients(float divisor, SplitReciprocal reciprocal) {
    int count = 0;
    for (Word bits = std::bit_cast<Word>(1.0F); bits < std::bit_cast<Word>(2.0F); ++bits) {
        const auto x = std::bit_cast<float>(bits);
        count += std::fma(x, reciprocal.high, x * reciprocal.low) != x / divisor ? 1 : 0;
    }
    return count;
}

TEST(SplitReciprocal, GivesEveryQuotientCorrectlyRounded) {
    for (const float divisor : {289.0F, -7.0F, 1.15F, 0.1031F}) {
        EXPECT_EQ(count_wrong_quotients(divisor, split_reciprocal(divisor).value()), 0) << divisor;
    }
}

TEST(SplitReciprocal, RefusesADivisorForWhichAQuotientWouldBeWrong) {
    float divisor = 1.7F;
    for (int count = 0; count < 1000 && split_reciprocal(divisor); ++count) divisor = std::nextafter(divisor, 2.0F);
    ASSERT_FALSE(split_reciprocal(divisor));
    const double exact = 1.0 / divisor;
    auto high = static_cast<float>(exact);
    if (high > exact) high = std::nextafter(high, 0.0F);
    EXPECT_GT(count_wrong_quotients(divisor, {high, static_cast<float>(exact - high)}), 0) << divisor;
}

TEST(SmallestSquare, IsWhereTheRootReachesItsLimit) {
    std::mt19937 random(1);
    for (int count = 0; count < 1000; ++count) {
        const float root = std::exp2(std::uniform_real_distribution<float>(-50, 50)(random));
        const float square = find_smallest_square(root).value();
        ASSERT_GE(std::sqrt(square), root);
        ASSERT_LT(std::sqrt(std::nextafter(square, 0.0F)), root);
    }
    EXPECT_FALSE(find_smallest_square(0));
    EXPECT_FALSE(find_smallest_square(std::numeric_limits<float>::infinity()));
}

class Rewrites : public EachInstructionSet {};

// `hidden` is 0, but keeps the second form of each expression from being rewritten.
TEST_P(Rewrites, GiveTheSameBitsAsTheOperationsThatTheyReplace) {
    const Pass pass = image(R"(
        float hidden = floor(p.y), limit = 1.7 + hidden;
        float near = uintBitsToFloat(floatBitsToUint(1.7 * 1.7) + uint(p.x) - 8u);
        float x = p.x < 16. ? near : p.x < 17. ? 1. / hidden : p.x < 18. ? sqrt(hidden - 1.) : (p.x - 500.5) * .37;
        vec4 quotients = x / vec4(289, -7, 1.15, .1031), expected = x / (vec4(289, -7, 1.15, .1031) + hidden);
        float root = sqrt(x), size = length(vec2(root, hidden));
        o.x = float(quotients == expected || isnan(quotients) == bvec4(true) && isnan(x));
        o.y = float(bvec2(root > 1.7, root >= 1.7) == bvec2(root > limit, root >= limit));
        o.z = float(bvec2(size < 1.7, size <= 1.7) == bvec2(size < limit, size <= limit));
        o.w = float(bvec2(root < 1.7, root <= 1.7) == bvec2(root < limit, root <= limit));)");
    EXPECT_THAT(float_picture(cpu_, {pass}, {1000, 1}), testing::Each(Vec4{1, 1, 1, 1}));
}

INSTANTIATE_TEST_SUITE_P(Cpu, Rewrites, instruction_sets, named_after_set);

}  // namespace
}  // namespace fragplay::cpu
