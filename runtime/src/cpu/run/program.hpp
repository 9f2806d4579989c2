// A pass compiled for this processor.
#pragma once

#include <set>

#include "cpu/back/machine_code.hpp"
#include "cpu/front/notes.hpp"

namespace fragplay::cpu {

class CpuProgram final : public Program {
public:
    /// Runs every stage, or takes the machine code from the cache. Any thread. Throws `Error`.
    static std::unique_ptr<CpuProgram> compile(const ProgramSpec& spec, Purpose purpose, const Target& target,
                                               int threads);

    ProgramSpec spec;
    Target target;
    FrameProgram frame;
    LoadedKernel kernel;
    /// For `KernelContext::arrays`.
    std::size_t array_words;
    /// By `TexelSource::memory`.
    std::set<Word> memories_read;
    /// For a trace.
    std::vector<NoteSite> sites;

private:
    CpuProgram(ProgramSpec source, Plan plan, const Objects& objects, std::vector<NoteSite> note_sites);
};

}  // namespace fragplay::cpu
