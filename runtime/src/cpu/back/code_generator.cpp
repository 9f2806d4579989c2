// The C API can disable a pass only through a process-wide option, which would also affect a GL driver that uses LLVM.
#include "cpu/back/code_generator.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Target/TargetMachine.h>

#include <array>
#include <memory>

#include "fragplay/error.hpp"

namespace fragplay::cpu {

namespace {

/// The scheduler would serialise what `order_instructions` has interleaved, and the other would merge the basic blocks
/// that were split for being too large.
constexpr std::array<llvm::StringRef, 2> disabled_passes{"machine-scheduler", "codegenprepare"};

class FilteredPassManager final : public llvm::legacy::PassManager {
public:
    void add(llvm::Pass* pass) override {
        std::unique_ptr<llvm::Pass> owned(pass);
        const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
        if (info == nullptr || !llvm::is_contained(disabled_passes, info->getPassArgument())) {
            PassManager::add(owned.release());
        }
    }
};

}  // namespace

std::string generate_object_file(LLVMTargetMachineRef machine, LLVMModuleRef module) {
    llvm::SmallVector<char, 0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    FilteredPassManager passes;
    if (reinterpret_cast<llvm::TargetMachine*>(machine)->addPassesToEmitFile(passes, stream, nullptr,
                                                                             llvm::CodeGenFileType::ObjectFile)) {
        throw Error("LLVM cannot generate an object file for this processor");
    }
    passes.run(*llvm::unwrap(module));
    return {bytes.begin(), bytes.end()};
}

}  // namespace fragplay::cpu
