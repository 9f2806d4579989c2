// One level of a texture, and its texels as colours.
#pragma once

#include <span>

#include "cpu/kernel.hpp"

namespace fragplay::cpu {

using Color = float __attribute__((vector_size(4 * sizeof(float))));

/// It does not own its texels.
struct Surface {
    TexelFormat format = TexelFormat::rgba8;
    Size size;
    int layers = 1;
    int border = 0;
    Word* first = nullptr;

    std::size_t texel_count() const { return index(-border, -border, layers); }
    /// x and y may lie in the border.
    Word* at(int x, int y, int layer) const { return first + index(x, y, layer) * texel_words(format); }
    /// These take part of one row.
    void read(int x, int y, int layer, std::span<Color> colors) const;
    void write(int x, int y, int layer, std::span<const Color> colors) const;

private:
    std::size_t index(int x, int y, int layer) const {
        const auto row = static_cast<std::size_t>(layer) * (size.height + 2 * border) + (y + border);
        return row * (size.width + 2 * border) + (x + border);
    }
};

/// Fills `to` by filtering `from`, which is the next larger level. It shares its work by `for_each_row`.
void shrink(const Surface& from, const Surface& to);
/// Copies into the border of each of a cube's faces from its neighbours.
void fill_borders(const Surface& cube);

}  // namespace fragplay::cpu
