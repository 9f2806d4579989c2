#include "cpu/back/machine_code.hpp"

#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <algorithm>
#include <future>
#include <mutex>

#include "cpu/back/code_generator.hpp"
#include "cpu/back/emit.hpp"

namespace fragplay::cpu {

namespace {

/// A share of fewer nodes than this is not worth a thread and a code generator of its own.
constexpr std::size_t min_share_size = 100;
/// The time that LLVM's good register allocator takes grows with the square of a function's size.
constexpr std::size_t max_optimised_size = 30'000;

void start_llvm() {
    static std::once_flag started;
    std::call_once(started, [] {
        LLVMInitializeNativeTarget();
        LLVMInitializeNativeAsmPrinter();
    });
}

Owned<LLVMTargetMachineRef, LLVMDisposeTargetMachine> target_machine(const Target& target, LLVMCodeGenOptLevel level) {
    LLVMTargetRef family = nullptr;
    if (char* message = nullptr; LLVMGetTargetFromTriple(target.triple.c_str(), &family, &message) != 0) {
        throw Error("the CPU engine does not know this processor: " + take_message(message));
    }
    return Owned<LLVMTargetMachineRef, LLVMDisposeTargetMachine>(
        LLVMCreateTargetMachine(family, target.triple.c_str(), target.processor.c_str(), target.features.c_str(), level,
                                LLVMRelocPIC, LLVMCodeModelSmall));
}

std::string generate_object(const Plan& plan, const std::vector<Word>& functions) {
    const bool is_huge = plan.sizes[functions.front()] > max_optimised_size;
    const auto machine = target_machine(plan.target, is_huge ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess);
    const Owned<LLVMContextRef, LLVMContextDispose> context(LLVMContextCreate());
    const Owned<LLVMModuleRef, LLVMDisposeModule> module(LLVMModuleCreateWithNameInContext("pass", context.get()));
    const Owned<LLVMTargetDataRef, LLVMDisposeTargetData> layout(LLVMCreateTargetDataLayout(machine.get()));
    LLVMSetTarget(module.get(), plan.target.triple.c_str());
    LLVMSetModuleDataLayout(module.get(), layout.get());
    emit(plan, functions, module.get());

    // The earlier stages have done what LLVM's other passes would. The fast register allocator keeps variables on the
    // stack anyway, and mem2reg takes quadratic time over many branches.
    const Owned<LLVMPassBuilderOptionsRef, LLVMDisposePassBuilderOptions> options(LLVMCreatePassBuilderOptions());
    if (!is_huge) check(LLVMRunPasses(module.get(), "mem2reg", machine.get(), options.get()));
    return generate_object_file(machine.get(), module.get());
}

struct Share {
    std::size_t size = 0;
    std::vector<Word> functions;
};

/// Gives each function, largest first, to the share that has least.
std::vector<Share> share_out(const Plan& plan, int threads) {
    std::vector<std::pair<std::size_t, Word>> sizes;
    std::size_t total = 0;
    for (Word index = 0; index < plan.sizes.size(); ++index) {
        if (plan.sizes[index] > 0) sizes.emplace_back(plan.sizes[index], index);
        total += plan.sizes[index];
    }
    std::sort(sizes.rbegin(), sizes.rend());
    const std::size_t worthwhile = 1 + (total - sizes.front().first) / min_share_size;
    std::vector<Share> shares(std::min({static_cast<std::size_t>(threads), sizes.size(), worthwhile}));
    for (const auto& [size, index] : sizes) {
        Share& least = *std::min_element(shares.begin(), shares.end(),
                                         [](const Share& a, const Share& b) { return a.size < b.size; });
        least.size += size;
        least.functions.push_back(index);
    }
    return shares;
}

}  // namespace

Objects generate_code(const Plan& plan, int threads) {
    start_llvm();
    std::vector<std::future<std::string>> pending;
    for (Share& share : share_out(plan, threads)) {
        const auto policy = pending.empty() ? std::launch::deferred : std::launch::async;
        pending.push_back(std::async(policy, generate_object, std::cref(plan), std::move(share.functions)));
    }
    Objects objects;
    for (auto& object : pending) objects.push_back(object.get());
    return objects;
}

LoadedKernel::LoadedKernel(const Objects& objects)
    : linker_(nullptr, [](LLVMOrcLLJITRef linker) { LLVMConsumeError(LLVMOrcDisposeLLJIT(linker)); }) {
    start_llvm();
    LLVMOrcLLJITRef linker = nullptr;
    check(LLVMOrcCreateLLJIT(&linker, nullptr));
    linker_.reset(linker);
    for (const std::string& object : objects) {
        check(
            LLVMOrcLLJITAddObjectFile(linker, LLVMOrcLLJITGetMainJITDylib(linker),
                                      LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data(), object.size(), "pass")));
    }
    LLVMOrcExecutorAddress address = 0;
    check(LLVMOrcLLJITLookup(linker, &address, kernel_symbol));
    entry_ = reinterpret_cast<Kernel>(address);
}

}  // namespace fragplay::cpu
