#include "cpu/run/program.hpp"

#include <bit>

#include "cpu/back/code_cache.hpp"

namespace fragplay::cpu {

CpuProgram::CpuProgram(ProgramSpec source, Plan plan, const Objects& objects, std::vector<NoteSite> note_sites)
    : spec(std::move(source)),
      target(plan.target),
      frame(std::move(plan.frame)),
      kernel(objects),
      array_words(plan.array_start(plan.module.arrays.size())),
      sites(std::move(note_sites)) {
    for (Value value = 0; value < plan.module.value_count(); ++value) {
        const Node& node = plan.module[value];
        if (node.op == Op::texel) memories_read.insert(std::bit_cast<TexelSource>(node.immediate).memory);
    }
}

std::unique_ptr<CpuProgram> CpuProgram::compile(const ProgramSpec& spec, Purpose purpose, const Target& target,
                                                int threads) {
    std::vector<NoteSite> sites;
    Plan plan(spec, purpose, target, purpose == Purpose::trace ? &sites : nullptr);
    const CacheEntry entry(spec, purpose, target);
    std::optional<Objects> objects = entry.read();
    if (!objects) entry.write(objects.emplace(generate_code(plan, threads)));
    return std::unique_ptr<CpuProgram>(new CpuProgram(spec, std::move(plan), *objects, std::move(sites)));
}

}  // namespace fragplay::cpu
