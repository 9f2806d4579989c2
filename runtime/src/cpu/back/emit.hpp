// A plan's functions as LLVM code that runs a whole block of pixels.
#pragma once

#include <span>

#include "cpu/back/llvm.hpp"
#include "cpu/back/plan.hpp"

namespace fragplay::cpu {

/// The entry function's symbol. It is a `Kernel`.
inline constexpr const char* kernel_symbol = "kernel";

/// Defines these functions in `module`, and declares those that they call. Variables are left for `mem2reg`.
void emit(const Plan& plan, std::span<const Word> functions, LLVMModuleRef module);

}  // namespace fragplay::cpu
