// The results of a row of pixel blocks, and storing them in a texture.
#pragma once

#include "cpu/run/surface.hpp"

namespace fragplay::cpu {

/// Adjacent blocks, from left to right, each with its results as `Kernel` writes them.
struct BlockResults {
    Pixel corner;
    /// The part that lies in the image.
    Size size;
    Size block;
    const Word* words = nullptr;

    /// The result of a pixel, counted from `corner`, followed by those of the rest of its block's row.
    const Word* at(EntryResult result, int x, int y) const {
        const int block_x = x & -block.width;
        return words +
               ((block_x * entry_result_count + result * block.width) * block.height + y * block.width + (x - block_x));
    }
};

/// With `may_discard`, stores only the pixels that were kept.
void store_blocks(const BlockResults& results, const Surface& target, int layer, bool may_discard);

}  // namespace fragplay::cpu
