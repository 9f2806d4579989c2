#include "cpu/run/launch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cpu/run/texture.hpp"
#include "cpu/run/workers.hpp"
#include "fragplay/log.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>

#include "fragplay/error_code.hpp"
#endif

namespace fragplay::cpu {

namespace {

/// Small enough to share out evenly, and wide enough for the processor to fetch rows ahead.
constexpr Size tile_size{256, 8};
/// The results of this many columns are stored at once. They fit in the L1 cache.
constexpr int batch_width = 64;
/// A cancelled loop that has run for this many turns may be why the user gave up.
constexpr std::uint64_t suspect_turns = 1000000;

/// As on a GPU, numbers too small to be normal are 0. An x86 processor can take a hundred times as long over them.
class FlushToZero {
#ifdef __x86_64__
public:
    FlushToZero() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | denormals_are_zero); }
    FlushToZero(const FlushToZero&) = delete;
    FlushToZero& operator=(const FlushToZero&) = delete;
    ~FlushToZero() { _mm_setcsr(saved_); }

private:
    static constexpr unsigned denormals_are_zero = 0x40;
    unsigned saved_ = _mm_getcsr();
#elif defined(__aarch64__)
public:
    FlushToZero() {
        asm volatile("mrs %0, fpcr" : "=r"(saved_));
        write_control_register(saved_ | flush_to_zero);
    }
    FlushToZero(const FlushToZero&) = delete;
    FlushToZero& operator=(const FlushToZero&) = delete;
    ~FlushToZero() { write_control_register(saved_); }

private:
    static void write_control_register(std::uint64_t value) { asm volatile("msr fpcr, %0" : : "r"(value) : "memory"); }

    /// FPCR.FZ, which applies to operands as well as results.
    static constexpr std::uint64_t flush_to_zero = 1U << 24U;
    std::uint64_t saved_ = 0;
#endif
};

struct alignas(cache_line_bytes) CacheLine {
    std::array<Word, cache_line_bytes / sizeof(Word)> words;
};

int divide_rounding_up(int count, int divisor) { return (count + divisor - 1) / divisor; }

}  // namespace

Launch::Launch(const CpuProgram& program, const ProgramInputs& inputs, Watchdog& watchdog)
    : program_(program), watchdog_(watchdog), context_{.stop = &watchdog.verdict()} {
    FrameInputs frame{.uniforms = inputs.uniforms};
    for (std::size_t channel = 0; channel < max_channel_count; ++channel) {
        if (const auto* texture = static_cast<const CpuTexture*>(inputs.channels[channel])) {
            context_.texels[channel] = texture->words();
            context_.row_lengths[channel] = texture->inputs().size[0];
            frame.textures[channel] = texture->inputs();
            if (const Word memory = max_channel_count + channel; program.memories_read.contains(memory)) {
                const ChannelSampling& sampling = program.spec.channels[channel];
                context_.texels[memory] = sampling.is_large ? texture->get_top_level() : texture->footprints(sampling);
            }
        }
    }
    [[maybe_unused]] const FlushToZero mode;
    frame_ = program.frame.run(frame, context_);
}

void Launch::run(Pixel corner, Size size, const Receiver& receive) {
    const Watchdog::Watch watch(watchdog_);
    const int across = divide_rounding_up(size.width, tile_size.width);
    const int tiles = across * divide_rounding_up(size.height, tile_size.height);
    const KernelContext model = context_;
    std::atomic<int> next_tile = 0;
    on_each_worker(tiles, [&] {
        [[maybe_unused]] const FlushToZero mode;
        std::vector<CacheLine> arrays(program_.array_words * sizeof(Word) / cache_line_bytes + 1);
        KernelContext own = model;
        own.arrays = arrays.front().words.data();
        for (int tile = next_tile++; tile < tiles && *own.stop == Watchdog::running; tile = next_tile++) {
            const Pixel first{corner.x + tile % across * tile_size.width, corner.y + tile / across * tile_size.height};
            const Pixel end{std::min(first.x + tile_size.width, corner.x + size.width),
                            std::min(first.y + tile_size.height, corner.y + size.height)};
            run_tile(own, first, end, receive);
            // A derivative may see an idle pixel's array, which must not depend on the tiles that this thread had.
            std::fill(arrays.begin(), arrays.end(), CacheLine{});
        }
        const std::lock_guard lock(mutex_);
        if (own.stopped_turns > context_.stopped_turns) {
            context_.stopped_turns = own.stopped_turns;
            context_.stopped_line = own.stopped_line;
        }
    });
    if (*context_.stop != Watchdog::running) report_stop();
}

void Launch::run_tile(KernelContext& context, Pixel corner, Pixel end, const Receiver& receive) const {
    alignas(cache_line_bytes) std::array<Word, std::size_t{entry_result_count} * batch_width * tile_size.height>
        results;
    const Size block{program_.target.block_width(), program_.target.block_height()};
    const Kernel kernel = program_.kernel.entry();
    const auto round_up_to_quad = [](int pixels) { return pixels + pixels % 2; };
    for (int y = corner.y; y < end.y; y += block.height) {
        for (int x = corner.x; x < end.x; x += batch_width) {
            const Size size{std::min(batch_width, end.x - x), std::min(block.height, end.y - y)};
            for (int column = 0; column < size.width; column += block.width) {
                kernel(frame_.data(), &context, &results[std::size_t{entry_result_count} * column * block.height],
                       x + column, y, round_up_to_quad(size.width - column), round_up_to_quad(size.height));
                if (context.stop->load(std::memory_order_relaxed) != Watchdog::running) return;
                watchdog_.note_progress();
            }
            receive({{x, y}, size, block, results.data()});
        }
    }
}

void Launch::report_stop() const {
    const glsl::CompiledPass& pass = *program_.spec.pass;
    std::string loop;
    if (const Word line = context_.stopped_line; line != 0 && line < pass.locations.size()) {
        loop = fmt::format("the loop at {}:{} ran {} iterations without finishing", pass.locations[line].file,
                           pass.locations[line].line, context_.stopped_turns);
    }
    if (*context_.stop == Watchdog::cancelled) {
        if (!loop.empty() && context_.stopped_turns >= suspect_turns)
            log::warning(fmt::format("in {}, {}", pass.name, loop));
        throw Cancelled();
    }
    throw Error(ErrorCode::cpu_timeout, fmt::format("{} timed out: no pixel finished in {} s{}{}", pass.name,
                                                    watchdog_.timeout().count(), loop.empty() ? "" : ", and ", loop));
}

}  // namespace fragplay::cpu
