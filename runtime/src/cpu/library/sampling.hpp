// Texture sampling by the rules of OpenGL ES 3.0 (section 3.8), specialised on a channel's format, filter and wrap.
#pragma once

#include <map>

#include "cpu/ir/expression.hpp"
#include "playback/engine.hpp"

namespace fragplay::cpu {

/// A lookup, as GLSL's texture functions describe it. What is not given is empty.
struct Lookup {
    Word channel = 0;
    Exprs coordinates;
    Exprs bias;
    Exprs level;
    Exprs gradient_x;
    Exprs gradient_y;
    Exprs offset;
};

/// Adds a function to the module for each way in which a channel is sampled.
class Samplers {
public:
    explicit Samplers(const std::array<ChannelSampling, max_channel_count>& channels) : channels_(channels) {}

    /// The number of coordinates that a channel takes.
    std::size_t dimensions(Word channel) const { return channels_.at(channel).shape == TextureShape::flat ? 2 : 3; }
    Exprs sample(Lookup lookup);
    /// `texelFetch`. Coordinates and level are clamped.
    Exprs fetch(const Lookup& lookup) const;
    /// Three components, whatever the shape.
    Exprs size(Word channel, Expr level) const;
    Expr level_count(Builder& builder, Word channel) const;

private:
    Expr bounded_level(Word channel, Expr level) const;

    std::array<ChannelSampling, max_channel_count> channels_;
    /// By channel, filter and kinds of arguments.
    std::map<std::vector<Word>, Word> functions_;
};

}  // namespace fragplay::cpu
