#include "playback/input_textures.hpp"

#include <algorithm>
#include <utility>

#include "playback/double_buffer.hpp"

namespace fragplay::playback {

InputTextures::InputTextures(const PreparedShader& shader) : shader_(&shader) {
    for (std::size_t index = 0; index < shader.media.size(); ++index) {
        const TextureLayout layout = shader.media_layout(index);
        check_fits(*shader.engine, layout);
        media_.push_back(shader.engine->create_texture(layout));
        if (shader.media[index].still) shader.engine->upload_shared(*media_.back(), shader.media[index].still);
        if (shader.plan.media[index].has_mipmaps) shader.engine->generate_mipmaps(*media_.back());
    }
    keyboard_ = shader.engine->create_texture({.format = TexelFormat::r8, .size = {256, 3}});
}

bool InputTextures::try_reuse(const PreparedShader& shader) {
    const auto is_same_media = [](const media::ChannelMedia& left, const media::ChannelMedia& right) {
        return left.still == right.still && left.stream == right.stream;
    };
    const bool is_reusable = std::ranges::equal(shader.media, shader_->media, is_same_media) &&
                             std::ranges::equal(shader.plan.media, shader_->plan.media, {}, &MediaPlan::has_mipmaps,
                                                &MediaPlan::has_mipmaps);
    if (is_reusable) shader_ = &shader;
    return is_reusable;
}

void InputTextures::advance(const Frame& frame) {
    if (std::exchange(keys_, frame.keys) != frame.keys) shader_->engine->upload(*keyboard_, keys_);
    for (std::size_t index = 0; index < media_.size(); ++index) {
        if (shader_->media[index].stream) advance_stream(index, frame);
    }
}

const Texture& InputTextures::texture(const ChannelPlan& channel) {
    if (channel.source == ChannelSource::media) return *media_[channel.media];
    if (channel.source == ChannelSource::keyboard) return *keyboard_;
    // One red texel of zero samples as opaque black.
    std::unique_ptr<Texture>& black = unbound_[channel.shape];
    const int layers = channel.shape == TextureShape::cube ? 6 : 1;
    if (!black) black = shader_->engine->create_texture({channel.shape, TexelFormat::r8, {1, 1}, layers});
    return *black;
}

void InputTextures::advance_stream(std::size_t index, const Frame& frame) {
    media::Stream& stream = *shader_->media[index].stream;
    if (frame.index == 0) stream.rewind();
    const Texels* texels = stream.advance(frame.time);
    if (texels == nullptr) return;
    shader_->engine->upload(*media_[index], texels->bytes);
    if (shader_->plan.media[index].has_mipmaps) shader_->engine->generate_mipmaps(*media_[index]);
}

}  // namespace fragplay::playback
