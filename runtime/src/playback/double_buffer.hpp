// The textures that a pass draws into.
#pragma once

#include <array>
#include <memory>

#include "playback/engine.hpp"

namespace fragplay::playback {

/// Two textures that trade places after each draw, or a single one. Each is allocated when it is first needed.
class DoubleBuffer {
public:
    struct Spec {
        TextureLayout layout;
        bool is_double = true;
        bool has_mipmaps = false;

        bool operator==(const Spec&) const = default;
    };

    /// The engine must outlive this.
    DoubleBuffer(Engine& engine, const Spec& spec) : engine_(&engine), spec_(spec) {}

    const Spec& spec() const { return spec_; }
    /// Keeps what it can of the texels, anchored at the bottom left.
    void change(const Spec& spec);
    void clear() { textures_ = {}; }

    /// The one finished last.
    Texture& newest() { return texture(0); }
    /// The one to draw into.
    Texture& oldest() { return texture(spec_.is_double ? 1 : 0); }
    /// Makes the one just drawn the newest.
    void finish_drawing();

private:
    Texture& texture(std::size_t age);

    Engine* engine_;
    Spec spec_;
    std::array<std::unique_ptr<Texture>, 2> textures_;
};

/// Throws `Error` for a texture that is too large for the engine.
void check_fits(const Engine& engine, const TextureLayout& layout);

}  // namespace fragplay::playback
