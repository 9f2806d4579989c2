// A pass after every stage that comes before LLVM.
#pragma once

#include "cpu/back/frame_program.hpp"
#include "cpu/back/target.hpp"
#include "cpu/front/translate.hpp"

namespace fragplay::cpu {

struct Plan {
    /// `for_target` has the widest block that may be chosen.
    Plan(const ProgramSpec& spec, Purpose purpose, Target for_target, std::vector<NoteSite>* sites);

    /// The words that `KernelContext::arrays` needs before this array.
    std::size_t array_start(std::size_t array) const;

    Target target;
    /// Pruned and scheduled.
    Module module;
    /// By value: it may differ between the pixels of a block.
    std::vector<bool> varies;
    FrameProgram frame;
    /// By function: roughly its instructions for one register.
    std::vector<std::size_t> sizes;
};

}  // namespace fragplay::cpu
