#include "cpu/back/target.hpp"

#include <llvm-c/TargetMachine.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "cpu/back/llvm.hpp"
#include "fragplay/error.hpp"

namespace fragplay::cpu {

namespace {

/// Of x86.
struct InstructionSet {
    std::string_view setting;
    std::string_view name;
    /// LLVM's names for the feature that it needs, and for the one that the next wider set builds on.
    std::string_view feature;
    std::string_view beyond;
    int lanes;
    std::string_view permute;
};

constexpr std::array<InstructionSet, 4> instruction_sets{
    {{"avx512", "AVX-512", "avx512dq", "", 16, "llvm.x86.avx512.permvar.si.512"},
     {"avx2", "AVX2", "avx2", "avx512f", 8, "llvm.x86.avx2.permd"},
     {"sse4", "SSE4.1", "sse4.1", "avx", 4},
     {"sse2", "SSE2", "sse2", "sse3", 4}}};

void choose_instruction_set(Target& target) {
    const auto has = [&](std::string_view feature) {
        return (target.features + ',').find('+' + std::string(feature) + ',') != std::string::npos;
    };
    const char* setting = std::getenv("FRAGPLAY_CPU_SIMD");
    const std::string_view limit = setting != nullptr ? setting : "";
    const auto* set = std::find_if(instruction_sets.begin(), instruction_sets.end(),
                                   [&](const InstructionSet& each) { return limit.empty() || each.setting == limit; });
    if (set == instruction_sets.end()) throw Error("FRAGPLAY_CPU_SIMD must be avx512, avx2, sse4 or sse2");
    while (set != &instruction_sets.back() && !has(set->feature)) ++set;

    target.instruction_set = set->name;
    target.lanes = set->lanes;
    target.permute = set->permute;
    target.has_fused_multiply_add = set->lanes > 4 && has("fma");
    target.has_mask_registers = set->lanes == 16;
    target.machine_register_count = set->lanes == 16 ? 32 : 16;
    if (!set->beyond.empty()) target.features += ",-" + std::string(set->beyond);
}

}  // namespace

Target host_target() {
    Target target{.triple = take_message(LLVMGetDefaultTargetTriple()),
                  .processor = take_message(LLVMGetHostCPUName()),
                  .features = take_message(LLVMGetHostCPUFeatures()),
                  .instruction_set = "128-bit vectors"};
    if (target.triple.starts_with("x86_64")) choose_instruction_set(target);
    if (target.triple.starts_with("aarch64") || target.triple.starts_with("arm64")) target.instruction_set = "NEON";
    return target;
}

Target for_one_quad(Target target) {
    target.lanes = 4;
    target.registers = 1;
    target.has_mask_registers = false;
    target.permute = {};
    return target;
}

}  // namespace fragplay::cpu
