#include "cpu/run/surface.hpp"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <Imath/half.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "cpu/run/workers.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace fragplay::cpu {

namespace {

using Integers = std::int32_t __attribute__((vector_size(sizeof(Color))));
using Halves = std::array<imath_half_bits_t, 4>;
using Direction = std::array<int, 3>;

#ifdef __x86_64__
// Every processor with AVX2 converts halves by itself, ten times as fast.
const bool converts_halves = __builtin_cpu_supports("avx2") != 0;

[[gnu::target("f16c")]] void read_halves_quickly(const Word* texels, std::span<Color> colors) {
    for (std::size_t index = 0; index < colors.size(); ++index) {
        colors[index] = _mm_cvtph_ps(_mm_loadu_si64(texels + 2 * index));
    }
}

[[gnu::target("f16c")]] void write_halves_quickly(std::span<const Color> colors, Word* texels) {
    for (std::size_t index = 0; index < colors.size(); ++index) {
        _mm_storeu_si64(texels + 2 * index, _mm_cvtps_ph(colors[index], _MM_FROUND_TO_NEAREST_INT));
    }
}
#endif

void read_halves(const Word* texels, std::span<Color> colors) {
#ifdef __x86_64__
    if (converts_halves) return read_halves_quickly(texels, colors);
#endif
    for (Color& color : colors) {
        const auto halves = std::bit_cast<Halves>(std::array{texels[0], texels[1]});
        for (int index = 0; index < 4; ++index) color[index] = imath_half_to_float(halves[index]);
        texels += 2;
    }
}

void write_halves(std::span<const Color> colors, Word* texels) {
#ifdef __x86_64__
    if (converts_halves) return write_halves_quickly(colors, texels);
#endif
    for (const Color color : colors) {
        Halves halves{};
        for (int index = 0; index < 4; ++index) halves[index] = imath_float_to_half(color[index]);
        std::memcpy(texels, halves.data(), sizeof halves);
        texels += 2;
    }
}

Color from_bytes(Word texel) {
    const auto word = static_cast<std::int32_t>(texel);
    return __builtin_convertvector(Integers{word, word >> 8, word >> 16, word >> 24} & 0xff, Color) / 255;
}

Word to_bytes(Color color) {
    color = color > 0 ? color : 0;
    const Integers bytes = __builtin_convertvector((color < 1 ? color : 1) * 255 + 0.5F, Integers);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | static_cast<Word>(bytes[3]) << 24U;
}

/// Where a cube's face lies: its outward, rightward and upward directions.
struct Face {
    Direction out, right, up;
};

constexpr std::array<Face, 6> faces{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                     {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                     {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                     {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                     {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                     {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

int dot(const Direction& a, const Direction& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// Copies into one texel of a face's border from the face that it folds onto.
void fill_edge_texel(const Surface& cube, int x, int y, int face) {
    // In half texels from the cube's centre. Folding takes it one step back along the face, and one step inward.
    const int side = cube.size.width;
    const auto along = [&](int texel) { return std::clamp(2 * texel + 1 - side, -side, side); };
    Direction point{};
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
        point[axis] =
            faces[face].out[axis] * (side - 1) + faces[face].right[axis] * along(x) + faces[face].up[axis] * along(y);
    }
    const auto* onto =
        std::find_if(faces.begin(), faces.end(), [&](const Face& other) { return dot(other.out, point) == side; });
    const auto texel = [&](const Direction& axis) { return (dot(axis, point) + side - 1) / 2; };
    std::copy_n(cube.at(texel(onto->right), texel(onto->up), static_cast<int>(onto - faces.begin())),
                texel_words(cube.format), cube.at(x, y, face));
}

/// Three faces meet at a corner, whose texel is their mean.
void fill_corner_texel(const Surface& cube, int x, int y, int face) {
    const int inner_x = std::clamp(x, 0, cube.size.width - 1);
    const int inner_y = std::clamp(y, 0, cube.size.height - 1);
    Color mean{};
    for (const Pixel neighbour : {Pixel{inner_x, inner_y}, Pixel{x, inner_y}, Pixel{inner_x, y}}) {
        Color color{};
        cube.read(neighbour.x, neighbour.y, face, {&color, 1});
        mean += color;
    }
    mean /= 3;
    cube.write(x, y, face, {&mean, 1});
}

/// The two texels of a larger level that lie around the centre of one in a smaller level.
struct Tap {
    struct Share {
        int index;
        float weight;
    };

    Tap(int index, int count, int larger_count) {
        const float centre =
            (static_cast<float>(index) + 0.5F) * static_cast<float>(larger_count) / static_cast<float>(count) - 0.5F;
        const int low = static_cast<int>(centre);
        const float weight = centre - static_cast<float>(low);
        shares = {{{low, 1 - weight}, {weight > 0 ? low + 1 : low, weight}}};
    }

    std::array<Share, 2> shares;
};

}  // namespace

void Surface::read(int x, int y, int layer, std::span<Color> colors) const {
    const Word* texels = at(x, y, layer);
    if (format == TexelFormat::rgba32f) {
        std::memcpy(colors.data(), texels, colors.size_bytes());
    } else if (format == TexelFormat::rgba16f) {
        read_halves(texels, colors);
    } else {
        for (Color& color : colors) color = from_bytes(*texels++);
    }
}

void Surface::write(int x, int y, int layer, std::span<const Color> colors) const {
    Word* texels = at(x, y, layer);
    if (format == TexelFormat::rgba32f) {
        std::memcpy(texels, colors.data(), colors.size_bytes());
    } else if (format == TexelFormat::rgba16f) {
        write_halves(colors, texels);
    } else {
        for (const Color color : colors) *texels++ = to_bytes(color);
    }
}

void shrink(const Surface& from, const Surface& to) {
    std::vector<Tap> columns;
    for (int x = 0; x < to.size.width; ++x) columns.emplace_back(x, to.size.width, from.size.width);
    for_each_row(to.size.height * to.layers, from.size.width, [&](int row) {
        const int y = row % to.size.height;
        const int layer = row / to.size.height;
        std::vector<Color> source(from.size.width);
        std::vector<Color> sum(to.size.width);
        for (const Tap::Share deep : Tap(layer, to.layers, from.layers).shares) {
            for (const Tap::Share up : Tap(y, to.size.height, from.size.height).shares) {
                const float weight = deep.weight * up.weight;
                if (weight == 0) continue;
                from.read(0, up.index, deep.index, source);
                for (std::size_t x = 0; x < sum.size(); ++x) {
                    const auto [left, right] = columns[x].shares;
                    sum[x] += (source[left.index] * left.weight + source[right.index] * right.weight) * weight;
                }
            }
        }
        to.write(0, y, layer, sum);
    });
}

void fill_borders(const Surface& cube) {
    if (cube.border == 0) return;
    const int side = cube.size.width;
    for (int face = 0; face < cube.layers; ++face) {
        for (const int outside : {-1, side}) {
            for (int along = 0; along < side; ++along) {
                fill_edge_texel(cube, along, outside, face);
                fill_edge_texel(cube, outside, along, face);
            }
        }
        for (const int y : {-1, side}) {
            for (const int x : {-1, side}) fill_corner_texel(cube, x, y, face);
        }
    }
}

}  // namespace fragplay::cpu
