// The microphone, and what the `audio` module exports.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "fragplay/audio.hpp"

namespace fragplay::media {

class AudioInput {
public:
    virtual ~AudioInput() = default;

    /// The samples heard last, left then right, oldest first: at most 2048 pairs.
    virtual void read_latest(std::span<std::int16_t> samples) = 0;
};

/// The system's default device. Throws `Error` if there is none, or in a build without audio.
std::unique_ptr<AudioInput> open_audio_input();

/// The types of `fragplay_open_audio_input` and `fragplay_open_audio_output`. The caller owns the result.
using OpenAudioInput = AudioInput* (*)();
using OpenAudioOutput = AudioOutput* (*)();

}  // namespace fragplay::media
