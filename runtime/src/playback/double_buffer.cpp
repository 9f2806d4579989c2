#include "playback/double_buffer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace fragplay::playback {

void check_fits(const Engine& engine, const TextureLayout& layout) {
    const auto [width, height] = layout.size;
    const int limit = engine.info().max_size;
    if (std::min(width, height) < 1 || std::max(width, height) > limit) {
        throw Error(
            fmt::format("a {}x{} texture is outside this engine's range of 1 to {} a side", width, height, limit));
    }
}

void DoubleBuffer::change(const Spec& spec) {
    if (spec == spec_) return;
    const Spec old = std::exchange(spec_, spec);
    if (old.is_double != spec.is_double || old.layout.format != spec.layout.format) return clear();
    for (std::size_t age = 0; age < textures_.size(); ++age) {
        if (!textures_[age]) continue;
        if (old.layout != spec.layout) {
            const std::unique_ptr<Texture> previous = std::move(textures_[age]);
            engine_->copy(*previous, texture(age));
        }
        if (spec.has_mipmaps) engine_->generate_mipmaps(*textures_[age]);
    }
}

void DoubleBuffer::finish_drawing() {
    if (spec_.is_double) std::swap(textures_[0], textures_[1]);
    if (spec_.has_mipmaps) engine_->generate_mipmaps(newest());
}

Texture& DoubleBuffer::texture(std::size_t age) {
    if (!textures_[age]) {
        check_fits(*engine_, spec_.layout);
        textures_[age] = engine_->create_texture(spec_.layout);
        if (spec_.has_mipmaps) engine_->generate_mipmaps(*textures_[age]);
    }
    return *textures_[age];
}

}  // namespace fragplay::playback
