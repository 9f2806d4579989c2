// Builds the CPU engine's IR from GLSL, and counts what is in it.
#pragma once

#include "cpu/back/plan.hpp"
#include "cpu/passes/passes.hpp"
#include "unit/playback/frames.hpp"

namespace fragplay::cpu {

/// `body` sets `o` from `p`, and may use `declarations`.
inline ProgramSpec compile_spec(const std::string& body, const std::string& declarations = "") {
    const std::string text = declarations + "\nvoid mainImage(out vec4 o, vec2 p) {" + body + "}\n";
    return {.pass = compile_and_validate({.passes = {{.code = {{"test.glsl", 1, text}}}}}).passes.front()};
}

inline Module prune_and_schedule(Module module) {
    prune(module);
    schedule(module);
    return module;
}

/// Before `optimise`.
inline Module translate_code(const std::string& body, const std::string& declarations = "") {
    return prune_and_schedule(translate(compile_spec(body, declarations), {}));
}

/// After every pass.
inline Module optimise_code(const std::string& body, const std::string& declarations = "") {
    return Plan(compile_spec(body, declarations), Purpose::draw, {}, nullptr).module;
}

inline std::vector<const Statement*> find_statements(const Module& module, Kind kind) {
    std::vector<const Statement*> found;
    for (const Function& function : module.functions) {
        for_each_statement(function.body, [&](const Statement& statement) {
            if (statement.kind == kind) found.push_back(&statement);
        });
    }
    return found;
}

inline std::size_t count_statements(const Module& module, Kind kind) { return find_statements(module, kind).size(); }

/// Of the scheduled nodes, which leaves out the frame-invariant ones.
inline int count_nodes(const Module& module, const Region& region, Op op) {
    int count = 0;
    for_each_statement(region, [&](const Statement& statement) {
        for (const Value value : statement.prelude) count += module[value].op == op ? 1 : 0;
    });
    return count;
}

inline int count_nodes(const Module& module, Op op) {
    int count = 0;
    for (const Function& function : module.functions) count += count_nodes(module, function.body, op);
    return count;
}

}  // namespace fragplay::cpu
