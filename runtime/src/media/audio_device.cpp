#include "media/audio_device.hpp"

#include "fragplay/error.hpp"
#include "platform/module.hpp"

namespace fragplay {
namespace {

template <typename Open>
auto open_device(const char* function) {
    if (!FRAGPLAY_AUDIO) throw Error("this fragplay was built without FRAGPLAY_AUDIO, so it has no audio devices");
    return platform::module_function<Open>("audio", function)();
}

}  // namespace

std::unique_ptr<media::AudioInput> media::open_audio_input() {
    return std::unique_ptr<AudioInput>(open_device<OpenAudioInput>("fragplay_open_audio_input"));
}

std::unique_ptr<AudioOutput> open_audio_output() {
    return std::unique_ptr<AudioOutput>(open_device<media::OpenAudioOutput>("fragplay_open_audio_output"));
}

}  // namespace fragplay
