#include "cpu/run/block.hpp"

#include <algorithm>
#include <cstring>

namespace fragplay::cpu {

namespace {

/// Pixels are moved four at a time, which any processor's vectors can do.
constexpr int run_pixels = 4;
using ColorRun = std::array<Color, run_pixels>;

[[gnu::always_inline]] inline ColorRun colors_at(const BlockResults& block, int x, int y) {
    const auto component = [&](EntryResult result) {
        Color values;
        std::memcpy(&values, block.at(result, x, y), sizeof values);
        return values;
    };
    const auto low = [](Color a, Color b) { return Color{a[0], b[0], a[1], b[1]}; };
    const auto high = [](Color a, Color b) { return Color{a[2], b[2], a[3], b[3]}; };
    const ColorRun pairs{low(component(red), component(blue)), low(component(green), component(alpha)),
                         high(component(red), component(blue)), high(component(green), component(alpha))};
    return {low(pairs[0], pairs[1]), high(pairs[0], pairs[1]), low(pairs[2], pairs[3]), high(pairs[2], pairs[3])};
}

/// `results` is a copy, so that the compiler knows that no store changes it.
template <int PixelCount, typename Store>
void for_each_run(const BlockResults results, const Surface& target, int layer, const Store& store) {
    const std::size_t words = texel_words(target.format);
    for (int y = 0; y < results.size.height; ++y) {
        Word* row = target.at(results.corner.x, results.corner.y + y, layer);
        for (int x = 0; x < results.size.width; x += PixelCount) store(results, x, y, row + x * words);
    }
}

template <int PixelCount>
void store_bytes(const BlockResults& results, const Surface& target, int layer) {
    for_each_run<PixelCount>(results, target, layer, [](const BlockResults& source, int x, int y, Word* texels) {
        std::memcpy(texels, source.at(packed_color, x, y), PixelCount * sizeof(Word));
    });
}

void store_each_pixel(const BlockResults& results, const Surface& target, int layer) {
    for_each_run<1>(results, target, layer, [&](const BlockResults& source, int x, int y, Word* texel) {
        if (*source.at(kept, x, y) == 0) return;
        if (target.format == TexelFormat::rgba8) {
            *texel = *source.at(packed_color, x, y);
        } else {
            target.write(source.corner.x + x, source.corner.y + y, layer, {colors_at(source, x, y).data(), 1});
        }
    });
}

int count_kept_pixels(const BlockResults& results) {
    const int block_pixels = results.block.width * results.block.height;
    std::ptrdiff_t count = 0;
    for (int x = 0; x < results.size.width; x += results.block.width) {
        count += std::count(results.at(kept, x, 0), results.at(kept, x, 0) + block_pixels, 1);
    }
    return static_cast<int>(count);
}

}  // namespace

void store_blocks(const BlockResults& results, const Surface& target, int layer, bool may_discard) {
    const auto has_runs_of = [&](int count) { return (results.size.width | results.block.width) % count == 0; };
    bool are_all_kept = true;
    if (may_discard) {
        const int kept_count = count_kept_pixels(results);
        if (kept_count == 0) return;
        const int block_count = (results.size.width + results.block.width - 1) / results.block.width;
        are_all_kept = kept_count == block_count * results.block.width * results.block.height;
    }
    if (!are_all_kept || !has_runs_of(run_pixels)) {
        store_each_pixel(results, target, layer);
    } else if (target.format == TexelFormat::rgba8) {
        (has_runs_of(2 * run_pixels) ? store_bytes<2 * run_pixels> : store_bytes<run_pixels>)(results, target, layer);
    } else if (target.format == TexelFormat::rgba32f) {
        for_each_run<run_pixels>(results, target, layer, [](const BlockResults& source, int x, int y, Word* texels) {
            const ColorRun colors = colors_at(source, x, y);
            for (std::size_t index = 0; index < colors.size(); ++index)
                std::memcpy(texels + 4 * index, &colors[index], sizeof(Color));
        });
    } else {
        for_each_run<run_pixels>(
            results, target, layer, [&](const BlockResults& source, int x, int y, Word* /*texels*/) {
                target.write(source.corner.x + x, source.corner.y + y, layer, colors_at(source, x, y));
            });
    }
}

}  // namespace fragplay::cpu
