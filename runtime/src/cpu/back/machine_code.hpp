// LLVM's code generator, and its ORC linker.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cpu/back/plan.hpp"

struct LLVMOrcOpaqueLLJIT;

namespace fragplay::cpu {

/// Object files that together hold a kernel.
using Objects = std::vector<std::string>;

/// Shares the plan's functions among up to `threads` threads. Any thread.
Objects generate_code(const Plan& plan, int threads);

/// A kernel in memory. Any thread may run or destroy it.
class LoadedKernel {
public:
    explicit LoadedKernel(const Objects& objects);

    Kernel entry() const { return entry_; }

private:
    std::unique_ptr<LLVMOrcOpaqueLLJIT, void (*)(LLVMOrcOpaqueLLJIT*)> linker_;
    Kernel entry_ = nullptr;
};

}  // namespace fragplay::cpu
