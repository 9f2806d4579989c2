#include "cpu/run/texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <utility>

#include "cpu/run/workers.hpp"
#include "platform/memory.hpp"

namespace fragplay::cpu {

namespace {

class Snapshot final : public Readback {
public:
    Snapshot(const TextureLayout& layout, std::shared_ptr<const Word> words)
        : layout_(layout), words_(std::move(words)) {}

    TextureLayout layout() const override { return layout_; }
    std::span<const std::uint8_t> wait() override {
        return {reinterpret_cast<const std::uint8_t*>(words_.get()), layout_.bytes()};
    }

private:
    TextureLayout layout_;
    std::shared_ptr<const Word> words_;
};

/// The system gives zeroed pages only as they are touched, so room for mipmaps costs nothing until it is used.
/// A quadruple that starts at any of the words can be read.
std::shared_ptr<Word> zeroed_words(std::size_t count) {
    const std::size_t bytes = (count + quadruple_words) * sizeof(Word);
    std::size_t room = bytes + cache_line_bytes;
    const std::shared_ptr<void> memory(std::calloc(room, 1), std::free);
    void* start = memory.get();
    if (start == nullptr) throw Error(fmt::format("there is not enough memory for a texture of {} MB", bytes >> 20U));
    platform::prefer_large_pages(start, room);
    return {memory, static_cast<Word*>(std::align(cache_line_bytes, bytes, start, room))};
}

void write_footprints(const Surface& level, int depth_border, bool repeats, Word* words) {
    const int width = level.size.width;
    const int height = level.size.height;
    const auto wrapped = [&](int index, int count) {
        if (level.border > 0) return index;
        return repeats ? (index + count) % count : std::clamp(index, 0, count - 1);
    };
    for_each_row((height + 1) * (level.layers + 2 * depth_border), width, [&](int row) {
        const int y = row % (height + 1) - 1;
        const int layer = wrapped(row / (height + 1) - depth_border, level.layers);
        const Word* lower = level.at(0, wrapped(y, height), layer);
        const Word* upper = level.at(0, wrapped(y + 1, height), layer);
        Word* next = words + std::size_t{footprint_words} * row * (width + 2);
        const auto add = [&](int x) {
            *next++ = lower[x];
            *next++ = upper[x];
        };
        add(wrapped(-1, width));
        for (int x = 0; x < width; ++x) add(x);
        add(wrapped(width, width));
        if (level.format != TexelFormat::r8) return;
        for (Word& word : std::span(next - footprint_words * (width + 2), next)) {
            word = std::bit_cast<Word>(static_cast<float>(word & 0xffU));
        }
    });
}

}  // namespace

CpuTexture::CpuTexture(const TextureLayout& given) : Texture(given) {
    const int depth = given.shape == TextureShape::volume ? given.layers : 1;
    const int longest = std::max({given.size.width, given.size.height, depth});
    const auto refuse = [&] {
        return Error(fmt::format("a texture of {}x{}x{} is too large for the CPU engine, whose longest side is {}",
                                 given.size.width, given.size.height, given.layers, max_texture_size));
    };
    if (longest > max_texture_size) throw refuse();
    inputs_.size = {given.size.width, given.size.height, depth};
    inputs_.last_level = static_cast<int>(std::bit_width(static_cast<unsigned>(longest))) - 1;
    std::size_t texels = 0;
    std::size_t footprints = 0;
    for (int number = 0; number <= inputs_.last_level; ++number) {
        inputs_.level_start[number] = static_cast<std::int32_t>(texels);
        inputs_.footprint_start[number] = static_cast<std::int32_t>(footprints);
        texels += level_shape(number).texel_count();
        footprints += footprint_count(number);
        if (std::max(texels, footprints) > std::numeric_limits<std::int32_t>::max()) throw refuse();
    }
    // For inactive pixels, `Op::filtered_texel` may read up to a row and a texel past the top level.
    word_count_ = (texels + given.size.width + 1) * texel_words(given.format);
    storage_ = zeroed_words(word_count_);
}

Surface CpuTexture::level_shape(int number) const {
    const auto side = [&](std::size_t axis) { return std::max(inputs_.size[axis] >> number, 1); };
    const bool is_cube = layout().shape == TextureShape::cube;
    return {layout().format, {side(0), side(1)}, is_cube ? layout().layers : side(2), is_cube ? 1 : 0};
}

std::size_t CpuTexture::footprint_count(int number) const {
    const Surface shape = level_shape(number);
    return std::size_t{1} * (shape.size.width + 2) * (shape.size.height + 1) * (shape.layers + 2 * depth_border());
}

Surface CpuTexture::level(int number) const {
    Surface surface = level_shape(number);
    surface.first =
        storage_.get() + static_cast<std::size_t>(inputs_.level_start[number]) * texel_words(surface.format);
    if (number == 0 && shared_top_level_) {
        // Only `begin_change` gives out the top level for writing, and it ends the sharing.
        surface.first = reinterpret_cast<Word*>(const_cast<std::uint8_t*>(shared_top_level_->bytes.data()));
    }
    return surface;
}

Surface CpuTexture::begin_change(bool keep_texels) {
    footprints_.clear();
    if (const auto shared = std::exchange(shared_top_level_, nullptr); shared && keep_texels) upload(shared->bytes);
    if (storage_.use_count() > 1) {
        auto spare =
            std::find_if(spares_.begin(), spares_.end(), [](const Storage& each) { return each.use_count() == 1; });
        if (spare == spares_.end()) spare = spares_.insert(spare, zeroed_words(word_count_));
        if (keep_texels)
            std::copy_n(storage_.get(), level(0).texel_count() * texel_words(layout().format), spare->get());
        std::swap(storage_, *spare);
    }
    return level(0);
}

void CpuTexture::upload(std::span<const std::uint8_t> bytes) {
    const Surface top = begin_change(false);
    const std::size_t row_bytes = layout().row_bytes();
    for (int row = 0; row < top.size.height * top.layers; ++row) {
        const auto source = bytes.subspan(row * row_bytes, row_bytes);
        Word* destination = top.at(0, row % top.size.height, row / top.size.height);
        if (top.format == TexelFormat::r8) {
            std::transform(source.begin(), source.end(), destination, [](Word red) { return red | 0xff000000; });
        } else {
            std::memcpy(destination, source.data(), row_bytes);
        }
    }
    end_change();
}

void CpuTexture::upload_shared(const std::shared_ptr<const Texels>& texels) {
    if (!is_large_texture(layout())) return upload(texels->bytes);
    shared_top_level_ = texels;
}

void CpuTexture::generate_mipmaps() {
    for (int number = 1; number <= inputs_.last_level; ++number) {
        shrink(level(number - 1), level(number));
        fill_borders(level(number));
    }
    footprints_.clear();
}

const Word* CpuTexture::footprints(const ChannelSampling& sampling) const {
    const bool repeats = sampling.wrap == Wrap::repeat;
    const int last_level = sampling.filter == Filter::mipmap ? inputs_.last_level : 0;
    Storage& words = footprints_[{repeats, last_level}];
    if (!words) {
        const auto start = [&](int number) { return std::size_t{footprint_words} * inputs_.footprint_start[number]; };
        words = zeroed_words(start(last_level) + footprint_words * footprint_count(last_level));
        for (int number = 0; number <= last_level; ++number) {
            write_footprints(level(number), depth_border(), repeats, words.get() + start(number));
        }
    }
    return words.get();
}

std::unique_ptr<Readback> CpuTexture::snapshot(TexelFormat format) const {
    TextureLayout wanted = layout();
    wanted.format = format;
    const Surface top = level(0);
    if (wanted == layout() && top.border == 0 && !shared_top_level_)
        return std::make_unique<Snapshot>(wanted, storage_);

    const Storage words = zeroed_words(wanted.bytes() / sizeof(Word));
    const Surface copy{format, top.size, top.layers, 0, words.get()};
    for_each_row(top.size.height * top.layers, top.size.width, [&](int row) {
        const int y = row % top.size.height;
        const int layer = row / top.size.height;
        std::vector<Color> colors(top.size.width);
        top.read(0, y, layer, colors);
        copy.write(0, y, layer, colors);
    });
    return std::make_unique<Snapshot>(wanted, words);
}

}  // namespace fragplay::cpu
