// The engine that draws without a GPU. docs/cpu-engine.md explains its stages.
#include <fmt/core.h>

#include "cpu/run/launch.hpp"
#include "cpu/run/texture.hpp"
#include "cpu/run/tracer.hpp"
#include "cpu/run/workers.hpp"

namespace fragplay::cpu {

namespace {

class CpuEngine final : public InspectingEngine {
public:
    explicit CpuEngine(const EngineOptions& options)
        : target_(host_target()), workers_(options.threads), watchdog_(options) {}

    EngineInfo info() const override {
        return {.kind = EngineKind::cpu,
                .device = fmt::format("{}, {}, {} thread{}", target_.processor, target_.instruction_set,
                                      workers_.count(), workers_.count() == 1 ? "" : "s"),
                .is_software = true,
                .max_size = max_texture_size};
    }

    std::unique_ptr<Texture> create_texture(const TextureLayout& layout) override {
        return std::make_unique<CpuTexture>(layout);
    }

    void upload(Texture& texture, std::span<const std::uint8_t> bytes) override {
        static_cast<CpuTexture&>(texture).upload(bytes);
    }

    void upload_shared(Texture& texture, const std::shared_ptr<const Texels>& texels) override {
        static_cast<CpuTexture&>(texture).upload_shared(texels);
    }

    void generate_mipmaps(Texture& texture) override {
        workers_.run([&] { static_cast<CpuTexture&>(texture).generate_mipmaps(); });
    }

    std::unique_ptr<Readback> start_read(const Texture& texture, TexelFormat format) override {
        std::unique_ptr<Readback> snapshot;
        workers_.run([&] { snapshot = static_cast<const CpuTexture&>(texture).snapshot(format); });
        return snapshot;
    }

    void process_rows(Size size, const std::function<void(int row)>& process) override {
        workers_.run([&] { for_each_row(size.height, size.width, process); });
    }

    std::future<std::unique_ptr<Program>> start_build(const ProgramSpec& spec) const override {
        return start_compile(spec, Purpose::draw, target_);
    }

    void draw(const Program& program, const ProgramInputs& inputs, Texture& target, int layer) override {
        const auto& compiled = static_cast<const CpuProgram&>(program);
        auto& texture = static_cast<CpuTexture&>(target);
        const bool may_discard = compiled.spec.pass->discards;
        const Surface surface = texture.begin_change(may_discard);
        run(compiled, inputs, surface.size,
            [&](const BlockResults& results) { store_blocks(results, surface, layer, may_discard); });
        texture.end_change();
    }

    Trace trace(const ProgramSpec& spec, const ProgramInputs& inputs, Pixel pixel) override {
        return trace_pixel(inspection_program(tracing_, spec, Purpose::trace, for_one_quad(target_)), inputs, pixel,
                           watchdog_);
    }

    LoopCounts count_loops(const ProgramSpec& spec, const ProgramInputs& inputs, Size size) override {
        LoopCounts loops{size, std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
        const Surface surface{.format = TexelFormat::rgba8, .size = size, .first = loops.counts.data()};
        run(inspection_program(counting_, spec, Purpose::count_loops, target_), inputs, size,
            [&](const BlockResults& results) { store_blocks(results, surface, 0, false); });
        return loops;
    }

private:
    std::future<std::unique_ptr<Program>> start_compile(const ProgramSpec& spec, Purpose purpose,
                                                        const Target& target) const {
        return platform::start_task(
            [spec, purpose, target, thread_count = workers_.count()]() -> std::unique_ptr<Program> {
                return CpuProgram::compile(spec, purpose, target, thread_count);
            },
            get_compiler_stack_bytes(spec.pass->spirv.size()));
    }

    void run(const CpuProgram& program, const ProgramInputs& inputs, Size size, const Launch::Receiver& receive) {
        workers_.run([&] { Launch(program, inputs, watchdog_).run({}, size, receive); });
    }

    /// The same pass is mostly inspected again and again, so `last` is kept.
    const CpuProgram& inspection_program(std::unique_ptr<CpuProgram>& last, const ProgramSpec& spec, Purpose purpose,
                                         const Target& target) const {
        if (!last || last->spec.pass != spec.pass || last->spec.channels != spec.channels) {
            std::future<std::unique_ptr<Program>> task = start_compile(spec, purpose, target);
            platform::wait_for_task(task, limits, fmt::format("compiling {} for inspection", spec.pass->name));
            last.reset(static_cast<CpuProgram*>(task.get().release()));
        }
        return *last;
    }

    Target target_;
    Workers workers_;
    Watchdog watchdog_;
    std::unique_ptr<CpuProgram> tracing_;
    std::unique_ptr<CpuProgram> counting_;
};

}  // namespace

}  // namespace fragplay::cpu

extern "C" FRAGPLAY_API fragplay::InspectingEngine* fragplay_open_cpu_engine(const fragplay::EngineOptions& options) {
    return new fragplay::cpu::CpuEngine(options);
}
