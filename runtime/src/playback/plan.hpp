// A shader's wiring by the site's rules: what runs when, and what each channel reads. No engine is involved.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "fragplay/shader.hpp"

namespace fragplay::playback {

/// What a pass draws into. Two passes may share one, and a channel may read one that no pass draws.
struct TargetId {
    PassKind kind = PassKind::image;
    int buffer = 0;

    auto operator<=>(const TargetId&) const = default;
};

struct TargetPlan {
    /// The pass that draws it, as an index into `Project::passes`.
    std::optional<std::size_t> pass;
    /// Some channel reads it.
    bool is_read = false;
    bool has_mipmaps = false;
};

enum class ChannelSource { unbound, media, target, keyboard };

struct ChannelPlan {
    ChannelSource source = ChannelSource::unbound;
    TextureShape shape = TextureShape::flat;
    Filter filter = Filter::nearest;
    Wrap wrap = Wrap::clamp;
    /// An index into `Plan::media`.
    std::size_t media = 0;
    TargetId target;
    /// The target is drawn by this pass or after it, so the channel shows the previous frame.
    bool lags = false;
};

struct PassPlan {
    /// An index into `Project::passes`.
    std::size_t index = 0;
    TargetId target;
    std::array<ChannelPlan, max_channel_count> channels{};
    /// Later frames depend on what it draws.
    bool carries_state = false;
};

/// One texture, however many channels read it.
struct MediaPlan {
    Input input;
    bool has_mipmaps = false;
};

struct Plan {
    /// In drawing order: the buffers, Cube A, and last Image.
    std::vector<PassPlan> passes;
    std::optional<PassPlan> sound;
    std::map<TargetId, TargetPlan> targets;
    std::vector<MediaPlan> media;
};

/// Throws `Error` for a project with no Image pass, or with a channel out of range.
Plan make_plan(const Shader& shader);
/// The Sound pass alone, if there is one, and only the media that it reads. It has no `passes`.
Plan make_sound_plan(const Shader& shader);

}  // namespace fragplay::playback
