// LLVM's code generator, without the passes that would undo the engine's own instruction order.
#pragma once

#include <llvm-c/TargetMachine.h>

#include <string>

namespace fragplay::cpu {

/// Returns the object file of `module`. Throws `Error`.
std::string generate_object_file(LLVMTargetMachineRef machine, LLVMModuleRef module);

}  // namespace fragplay::cpu
