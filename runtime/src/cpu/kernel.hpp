// What generated code and the engine agree on.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "cpu/ir/ir.hpp"
#include "glsl/uniforms.hpp"

namespace fragplay::cpu {

inline constexpr int max_texture_size = 16384;
inline constexpr int max_levels = 15;
inline constexpr int max_block_pixels = 64;

/// Every texel is stored as whole words: `r8` as `rgba8` is.
constexpr int texel_words(TexelFormat format) {
    return format == TexelFormat::r8 ? 1 : static_cast<int>(texel_bytes(format) / sizeof(Word));
}

inline constexpr int footprint_words = 2;

/// A texture's levels lie one after another, each layer by layer and row by row. A cube's face has a border of one
/// texel, copied from its neighbours.
///
/// Bytes are filtered from a copy, in which a footprint is a texel and the one above it. One quadruple of words is then
/// all that a bilinear lookup needs. The copy starts one texel before each axis and ends one after it, already wrapped.
/// For `r8` it holds floats from 0 to 255.
/// A large texture has no such copy, and its top level may lie apart from the others.
struct TextureInputs {
    std::array<std::int32_t, 3> size{};
    std::int32_t last_level = 0;
    /// In texels.
    std::array<std::int32_t, max_levels> level_start{};
    /// In footprints.
    std::array<std::int32_t, max_levels> footprint_start{};
};

/// What `Op::input` reads.
struct FrameInputs {
    glsl::Uniforms uniforms;
    std::array<TextureInputs, max_channel_count> textures{};
};

/// One value for each pixel of a quad.
using QuadWords = Word __attribute__((vector_size(4 * sizeof(Word))));

/// One thread's view of a pass.
struct KernelContext {
    /// By `TexelSource::memory`: each channel's texels, then each one's footprints or, if it is large, its top level.
    std::array<const Word*, std::size_t{2} * max_channel_count> texels{};
    /// By channel: the texels in a row of its top level.
    std::array<Word, max_channel_count> row_lengths{};
    /// Storage for `Module::arrays`, each element holding a word for each pixel of the block, and then one word of
    /// padding.
    Word* arrays = nullptr;
    /// Once it is set, loops give up.
    const std::atomic<Word>* stop = nullptr;
    /// Of the loops that gave up, the one that had taken the most turns.
    std::uint64_t stopped_turns = 0;
    Word stopped_line = 0;
    /// Takes `Kind::note`, with the pixels that reached it. Such code runs one quad at a time.
    void (*note)(KernelContext* context, Word site, QuadWords active, QuadWords value) = nullptr;
    void* note_taker = nullptr;
};

/// Runs the block of pixels whose bottom left is (x, y), of which only `columns` by `rows` need be run. `frame` comes
/// from `FrameProgram`. `results` gets each `EntryResult` in turn, for every pixel row by row.
using Kernel = void (*)(const Word* frame, KernelContext* context, Word* results, int x, int y, int columns, int rows);

}  // namespace fragplay::cpu
