// Pictures in memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace fragplay {

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// Counted from the bottom left.
struct Pixel {
    int x = 0;
    int y = 0;

    bool operator==(const Pixel&) const = default;
};

using Vec4 = std::array<float, 4>;

enum class TextureShape { flat, cube, volume };

/// `r8` samples as (r, 0, 0, 1).
enum class TexelFormat { r8, rgba8, rgba16f, rgba32f };

constexpr std::size_t texel_bytes(TexelFormat format) {
    switch (format) {
        case TexelFormat::r8: return 1;
        case TexelFormat::rgba8: return 4;
        case TexelFormat::rgba16f: return 8;
        case TexelFormat::rgba32f: return 16;
    }
    return 0;
}

struct TextureLayout {
    TextureShape shape = TextureShape::flat;
    TexelFormat format = TexelFormat::rgba8;
    Size size;
    /// 1 when flat, 6 for a cube (+X, -X, +Y, -Y, +Z, -Z), the depth of a volume.
    int layers = 1;

    constexpr std::size_t row_bytes() const { return texel_bytes(format) * static_cast<std::size_t>(size.width); }
    constexpr std::size_t layer_bytes() const { return row_bytes() * static_cast<std::size_t>(size.height); }
    constexpr std::size_t bytes() const { return layer_bytes() * static_cast<std::size_t>(layers); }
    bool operator==(const TextureLayout&) const = default;
};

/// Tightly packed, layer after layer. The first row is at v = 0, so a drawn picture has its bottom row first.
struct Texels {
    TextureLayout layout;
    std::vector<std::uint8_t> bytes;
};

}  // namespace fragplay
