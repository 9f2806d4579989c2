// What each pass of the CPU engine does to the IR. That the pixels stay the same is tested against GL.
#include <fmt/core.h>

#include <numeric>

#include "cpu/passes/estimate.hpp"
#include "unit/cpu/modules.hpp"

namespace fragplay::cpu {
namespace {

using testing::Each;
using testing::ElementsAre;

/// Statements that add about `4 * count` operations to the variable `x`.
std::string generate_arithmetic(int count) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format("x = abs(x * {}.3 - x * x);", index);
    return text;
}

int get_nesting_depth(const Region& region) {
    int depth = 0;
    for (const auto& statement : region) depth = std::max(depth, 1 + get_nesting_depth(statement->body));
    return depth;
}

TEST(Prune, RemovesUnusedLoopsAndFunctions) {
    const Module module = translate_code("float x = p.x; for (int i = 0; i < iFrame; i++) x = root(x); o.x = p.y;",
                                         "float root(float x) { return sqrt(x); }");
    EXPECT_EQ(count_statements(module, Kind::loop), 0);
    EXPECT_EQ(count_nodes(module, Op::square_root), 0);
}

TEST(Prune, KeepsALoopThatCannotEnd) {
    EXPECT_EQ(count_statements(translate_code("if (p.x > 1.) for (;;) {}"), Kind::loop), 1);
}

TEST(Prune, RemovesUnusedResultsAndLoopParameters) {
    const Module module = translate_code("vec2 v = p; for (int i = 0; i < iFrame; i++) v = roots(v); o.x = v.x;",
                                         "vec2 roots(vec2 v) { return sqrt(v); }");
    EXPECT_EQ(count_nodes(module, Op::square_root), 1);
    EXPECT_EQ(find_statements(module, Kind::loop).at(0)->parameters.size(), 2);
}

TEST(Prune, RemovesAnArrayThatIsNeverRead) {
    const Module module = translate_code("float many[100]; many[int(p.x)] = p.y;");
    EXPECT_EQ(count_statements(module, Kind::store), 0);
    EXPECT_THAT(module.arrays, ElementsAre(0));
}

TEST(Schedule, MovesInvariantNodesOutOfLoops) {
    const Module module = translate_code("for (int i = 0; i < iFrame; i++) o.x = floor(o.x) + sqrt(p.x);");
    const Region& body = find_statements(module, Kind::loop).at(0)->body;
    EXPECT_EQ(count_nodes(module, Op::square_root), 1);
    EXPECT_EQ(count_nodes(module, body, Op::square_root), 0);
    EXPECT_EQ(count_nodes(module, body, Op::floor), 1);
}

TEST(Schedule, MovesNodesIntoTheOnlyBranchThatUsesThem) {
    const Module module = translate_code("float root = sqrt(p.x); if (p.y > 1.) o.x = sin(root);");
    EXPECT_EQ(count_nodes(module, find_statements(module, Kind::when).at(0)->body, Op::square_root), 1);
}

TEST(Schedule, LeavesOutFrameInvariantNodes) {
    EXPECT_EQ(count_nodes(translate_code("o.x = p.x * sqrt(iTime);"), Op::square_root), 0);
}

TEST(Divergence, ALoopDivergesOnlyIfAnExitVaries) {
    for (const bool has_varying_exit : {false, true}) {
        Module module = optimise_code(fmt::format("for (int i = 0; i < iFrame; i++) {{ o.x = sin(o.x + p.x); {} }}",
                                                  has_varying_exit ? "if (o.x > .5) break;" : ""));
        const std::vector<bool> varies = find_divergence(module);
        const Statement& loop = *find_statements(module, Kind::loop).at(0);
        EXPECT_EQ(loop.divergent, has_varying_exit);
        ASSERT_EQ(loop.parameters.size(), 2);
        for (const Value value : loop.parameters) EXPECT_EQ(varies[value], module[value].type == Type::real);
    }
}

TEST(Divergence, ACounterVariesAfterADivergentLoop) {
    Module module = optimise_code("int i = 0; while (float(i) < p.x) i++; o.x = float(i);");
    const std::vector<bool> varies = find_divergence(module);
    const Statement& loop = *find_statements(module, Kind::loop).at(0);
    EXPECT_FALSE(varies[loop.parameters.at(0)]);
    EXPECT_TRUE(varies[loop.outputs.at(0)]);
}

TEST(Estimate, CountsIterations) {
    const auto count_iterations = [](const std::string& header) {
        const Module module = translate_code(fmt::format("for ({}) o.x = sin(o.x + p.x);", header));
        return Estimator(module).count_turns(*find_statements(module, Kind::loop).at(0), 100, [&](Value value) {
            return module.is_constant(value) ? std::optional(module[value].immediate) : std::nullopt;
        });
    };
    EXPECT_EQ(count_iterations("int i = 2; i < 9; i += 3"), 3);
    EXPECT_EQ(count_iterations("float f = 8.; f > 1.; f *= .5"), 3);
    EXPECT_EQ(count_iterations("int i = min(iFrame, 0); i < 5; i++"), 5);
    EXPECT_EQ(count_iterations("int i = 0; i < iFrame; i++"), std::nullopt);
    EXPECT_EQ(count_iterations("int i = 0; i < 101; i++"), std::nullopt);
}

TEST(Optimise, UnrollsOnlyShortLoops) {
    const auto count_loops = [](int iterations) {
        const std::string body = fmt::format("for (int i = 0; i < {}; i++) o.x = sqrt(o.x + p.x);", iterations);
        return count_statements(optimise_code(body), Kind::loop);
    };
    EXPECT_EQ(count_loops(3), 0);
    EXPECT_EQ(count_loops(100), 1);
}

TEST(Optimise, TabulatesWhatDependsOnTheIterationAlone) {
    const Module module = optimise_code("for (float i = 0.; i < 200.; i++) o.x = abs(o.x - p.x * sin(i + iTime));");
    EXPECT_GT(count_nodes(module, Op::table), 0);
    EXPECT_EQ(count_nodes(module, Op::round), 0);
}

TEST(Optimise, InlinesSmallFunctionsButNotLargeOnes) {
    const auto count_calls = [](int statement_count) {
        const std::string function = "float f(float x) {" + generate_arithmetic(statement_count) + "return x; }";
        return count_statements(optimise_code("o = vec4(f(p.x), f(p.y), f(-p.x), f(-p.y));", function), Kind::call);
    };
    EXPECT_EQ(count_calls(3), 0);
    EXPECT_EQ(count_calls(100), 4);
}

TEST(Optimise, InlinesOnlyTheCallInALoop) {
    const Module module =
        optimise_code("o = vec4(f(p.x), f(p.y), f(-p.x), f(-p.y)); for (int i = 0; i < iFrame; i++) o.x = f(o.x);",
                      "float f(float x) {" + generate_arithmetic(18) + "return x; }");
    EXPECT_EQ(count_statements(module, Kind::call), 4);
    EXPECT_GT(count_nodes(module, find_statements(module, Kind::loop).at(0)->body, Op::absolute), 0);
}

TEST(Hoisting, MakesWorkOnUniformArgumentsFrameInvariant) {
    const std::string function =
        "float f(float x, float angle) { x *= sqrt(angle);" + generate_arithmetic(100) + "return x; }";
    const Module uniform = optimise_code("o.xy = vec2(f(p.x, iTime), f(p.y, 2.));", function);
    EXPECT_EQ(count_statements(uniform, Kind::call), 2);
    EXPECT_EQ(count_nodes(uniform, Op::square_root), 0);
    EXPECT_EQ(count_nodes(optimise_code("o.xy = vec2(f(p.x, iTime), f(p.y, p.x));", function), Op::square_root), 1);
}

TEST(Hoisting, ForwardsUniformResults) {
    const Module module =
        optimise_code("o = vec4(f(p.x), f(p.y), 0, sqrt(count));",
                      "float count = 0.; float f(float x) { count++;" + generate_arithmetic(100) + "return x; }");
    EXPECT_EQ(count_statements(module, Kind::call), 2);
    EXPECT_EQ(count_nodes(module, Op::square_root), 0);
}

TEST(Translate, DoesNotNestCasesThatFallThrough) {
    const auto get_depth = [](int case_count) {
        std::string cases;
        for (int index = 0; index < case_count; ++index)
            cases += fmt::format("case {0}: o.x = sin(o.x + {0}.);", index);
        return get_nesting_depth(optimise_code("switch (int(p.x)) {" + cases + "}").functions.back().body);
    };
    EXPECT_EQ(get_depth(50), get_depth(5));
}

TEST(Translate, PassesLargeArraysByReference) {
    for (const int length : {100, 1000}) {
        for (const char* qualifier : {"", "const"}) {
            const Module module = optimise_code(
                fmt::format("float many[{}]; many[int(p.x)] = p.y; o.x = get(many, int(p.y));", length),
                fmt::format("float get({} float many[{}], int i) {{ return many[i]; }}", qualifier, length));
            EXPECT_EQ(std::reduce(module.arrays.begin(), module.arrays.end()), length) << qualifier;
            EXPECT_EQ(count_statements(module, Kind::load), 1) << qualifier;
        }
    }
}

TEST(Translate, CopiesLargeArraysByALoop) {
    const Module module = optimise_code(
        "float a[2000], b[2000]; a[int(p.x)] = p.y; b = a; a[int(p.y)] = 1.; o.x = a[iFrame] + b[iFrame];");
    EXPECT_THAT(module.arrays, Each(2000));
    EXPECT_EQ(count_statements(module, Kind::load), 3);
}

}  // namespace
}  // namespace fragplay::cpu
