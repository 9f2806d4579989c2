// The textures that no pass draws: media, the keyboard, and what an unbound channel shows.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "fragplay/frame.hpp"
#include "playback/prepared_shader.hpp"

namespace fragplay::playback {

class InputTextures {
public:
    /// Uploads the still media. `shader` must outlive this.
    explicit InputTextures(const PreparedShader& shader);

    /// Keeps the textures for `shader`, which must then outlive this, if it has the very same media.
    bool try_reuse(const PreparedShader& shader);

    /// Brings the keyboard, video and music to this frame.
    void advance(const Frame& frame);

    /// For any source but `target`.
    const Texture& texture(const ChannelPlan& channel);

private:
    void advance_stream(std::size_t index, const Frame& frame);

    const PreparedShader* shader_;
    std::vector<std::unique_ptr<Texture>> media_;
    std::unique_ptr<Texture> keyboard_;
    KeyTexels keys_{};
    std::map<TextureShape, std::unique_ptr<Texture>> unbound_;
};

}  // namespace fragplay::playback
