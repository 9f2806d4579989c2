// Video, music and devices, driven as only the window drives them: backwards, in real time, with devices open.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <thread>

#include "fragplay/audio.hpp"
#include "fragplay/error.hpp"
#include "fragplay/files.hpp"
#include "media/channel_media.hpp"
#include "platform/process.hpp"
#include "unit/support.hpp"

namespace fragplay::media {
namespace {

namespace fs = std::filesystem;

/// 5 s at 10 frames a second. The top half is white, and the bottom half has the grey level 5 x the frame's number.
const std::string counter =
    "-f lavfi -i color=s=32x32:r=10:d=5,geq=lum='if(lt(Y,16),235,16+N*5*219/255)':cb=128:cr=128 ";

int number_of(const Texels& frame) { return (frame.bytes[1] + 2) / 5; }

template <typename Condition>
bool eventually(Condition holds) {
    for (int tries = 0; tries < 6000; ++tries) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

class TemporaryDirectory : public testing::Test {
protected:
    ~TemporaryDirectory() override { fs::remove_all(folder); }

    const fs::path folder = create_temporary_directory();
};

class Streams : public TemporaryDirectory {
protected:
    void SetUp() override {
        if (!FRAGPLAY_TESTS_HAVE_FFMPEG) GTEST_SKIP() << "there is no ffmpeg for this system";
    }

    /// `options` are ffmpeg's, and end with the name of the file.
    Input encode(InputKind kind, const std::string& options) const {
        std::vector<std::string> arguments{"ffmpeg", "-v", "error"};
        std::istringstream words(options);
        for (std::string word; words >> word;) arguments.push_back(word);
        arguments.back() = (folder / arguments.back()).string();
        const platform::ProcessResult result = platform::Process(arguments, {}).wait();
        EXPECT_TRUE(result.succeeded) << result.report;
        return {.kind = kind, .media = {{MediaOrigin::file, arguments.back()}}};
    }
};

class Containers : public Streams, public testing::WithParamInterface<const char*> {};

TEST_P(Containers, JumpsGiveTheFramesThatPlayingGives) {
    const Input input = encode(InputKind::video, counter + GetParam());
    auto video = load_channel_media(input, {}).stream;
    std::vector<Texels> played;
    for (int n = 0; n < 52; ++n) {
        const Texels* frame = video->advance(n / 10.0);
        played.push_back(frame != nullptr ? *frame : played.back());
        ASSERT_EQ(number_of(played.back()), n % 50);
    }
    video = load_channel_media(input, {}).stream;  // It has kept no frames.
    for (const int n : {49, 33, 4, 127}) {
        const Texels* frame = video->advance(n / 10.0 + 0.05);
        ASSERT_NE(frame, nullptr);
        EXPECT_TRUE(frame->bytes == played[n % 50].bytes) << "frame " << n << " shows " << number_of(*frame);
        EXPECT_NEAR(video->position(), n % 50 / 10.0 + 0.05, 1e-6);
    }
}

INSTANTIATE_TEST_SUITE_P(Video, Containers,
                         testing::Values("-crf 5 -g 12 -bf 3 -x264-params open-gop=1 clip.mp4",
                                         "-c:v libvpx -crf 4 -g 12 -live 1 no-length.webm",
                                         "-q:v 10 -s 512x384 too-large-to-keep.ogv",
                                         "-c:v libx264 -crf 5 -g 12 starts-late.ts"));

TEST_F(Streams, AVideoWhoseSoundIsLongerHoldsItsLastFrame) {
    const auto video =
        load_channel_media(encode(InputKind::video, counter + "-f lavfi -i sine=d=9 -c:a flac -crf 5 clip.mkv"), {})
            .stream;
    EXPECT_EQ(number_of(*video->advance(8)), 49);
    EXPECT_EQ(video->advance(8.5), nullptr);
    EXPECT_EQ(number_of(*video->advance(9.35)), 3);
}

TEST_F(Streams, AVideoWhoseRateVariesLosesNoFrame) {
    // The file claims 2 frames a second, but has 10 from the third second on.
    const std::string options =
        "-vf settb=1/1000,setpts=N*100,select=gte(n\\,20)+not(mod(n\\,5)) -enc_time_base 1/1000 -fps_mode passthrough";
    const auto video =
        load_channel_media(encode(InputKind::video, "-r 2 " + counter + options + " -crf 5 clip.mkv"), {}).stream;
    for (const int n : {5, 21, 22, 23}) {
        const Texels* frame = video->advance(n / 10.0 + 0.03);
        ASSERT_NE(frame, nullptr);
        EXPECT_EQ(number_of(*frame), n);
    }
}

TEST_F(Streams, RealTimeVideoWaitsForASeekAndCatchesUpInPlay) {
    const auto video =
        load_channel_media(encode(InputKind::video, counter + "-crf 5 clip.mp4"), {.real_time = true}).stream;
    EXPECT_EQ(number_of(*video->advance(1.5)), 15);
    double time = 1.7;
    EXPECT_TRUE(eventually([&] {
        const Texels* frame = video->advance(time += 1e-6);
        return frame != nullptr && number_of(*frame) == 17;
    }));
}

TEST_F(Streams, TheAudioTextureDependsOnTimeAlone) {
    const auto music = load_channel_media(encode(InputKind::music, "-f lavfi -i anoisesrc=d=1 noise.wav"), {}).stream;
    const Texels first = *music->advance(0.51);
    EXPECT_EQ(music->advance(0.51), nullptr);
    EXPECT_NE(music->advance(90.9)->bytes, first.bytes);
    EXPECT_EQ(music->advance(0.51)->bytes, first.bytes);
}

TEST_F(Streams, TheSoundtrackReportsItsNativeRateAndExactDuration) {
    const Input music = encode(InputKind::music, "-f lavfi -i sine=r=8000:d=45.125 tone.flac");
    const Soundtrack soundtrack({}, {.music = music.media[0].location}, SampleRate::native);
    EXPECT_EQ(soundtrack.get_sample_rate(), 8000);
    EXPECT_EQ(soundtrack.get_duration(), 45.125);
}

TEST_F(Streams, TheSoundtrackLoopsEachFileOnceAndClips) {
    // 100 samples, each 100 times its own number.
    const Input ramp = encode(InputKind::music, "-f lavfi -i aevalsrc=n*100/32768,atrim=end_sample=100 ramp.wav");
    Soundtrack soundtrack({.passes = {{.inputs = {ramp, ramp}}}}, {});
    ASSERT_TRUE(soundtrack.has_music());
    std::vector<std::int16_t> samples{0, 30000, 0, 0, 7, 0, 0, 0};
    soundtrack.mix_into(samples, 1098);
    EXPECT_EQ(samples, (std::vector<std::int16_t>{9800, 32767, 9900, 9900, 7, 0, 100, 100}));
}

TEST(Devices, StayShutUnlessAllowed) {
    for (const InputKind kind : {InputKind::microphone, InputKind::webcam}) {
        EXPECT_THROW(load_channel_media({.kind = kind}, {}), Error);
        EXPECT_NE(load_channel_media({.kind = kind}, {.stand_ins = true}).stand_in, "");
    }
}

TEST_F(Streams, TheWebcamServesSeveralInputsFromOneDevice) {
    set_environment_variable("FRAGPLAY_WEBCAM",
                             encode(InputKind::video, counter + "-crf 5 camera.mp4").media[0].location);
    const auto upright = load_channel_media({.kind = InputKind::webcam}, {.allow_devices = true}).stream;
    const auto unflipped =
        load_channel_media({.kind = InputKind::webcam, .sampler = {.vflip = false}}, {.allow_devices = true}).stream;
    EXPECT_EQ(upright->layout().size, (Size{1280, 720}));
    EXPECT_GT(unflipped->advance(0)->bytes[1], 250);
    const int first = number_of(*upright->advance(0));
    EXPECT_TRUE(eventually([&] {
        const Texels* frame = upright->advance(0);
        return frame != nullptr && number_of(*frame) != first;
    }));
}

/// SDL's `disk` driver, which records from one file and plays into another.
class DiskAudio : public TemporaryDirectory {
protected:
    void SetUp() override {
        set_environment_variable("SDL_AUDIODRIVER", "disk");
        set_environment_variable("SDL_DISKAUDIOFILEIN", (folder / "in.raw").string());
        set_environment_variable("SDL_DISKAUDIOFILE", (folder / "out.raw").string());
    }
};

TEST_F(DiskAudio, TheMicrophoneFeedsTheAnalyser) {
    write_file(folder / "in.raw", std::string(std::size_t{4} * 44100 * 60, 0x40));  // A level of just over 0.5.
    const auto microphone = load_channel_media({.kind = InputKind::microphone}, {.allow_devices = true}).stream;
    double time = 0;
    EXPECT_TRUE(eventually([&] { return microphone->advance(++time)->bytes[512] == 192; }));
    EXPECT_EQ(microphone->position(), 0);
}

TEST_F(DiskAudio, TheOutputPlaysItsQueueOnlyWhileRunning) {
    auto output = open_audio_output();
    output->set_paused(true);
    output->queue(std::vector<std::int16_t>(600, 0x4141));
    output->clear();
    output->queue(std::vector<std::int16_t>(2000, 0x4242));
    EXPECT_EQ(output->queued(), 1000);
    output->set_paused(false);
    EXPECT_TRUE(eventually([&] { return output->queued() == 0; }));
    output.reset();
    const std::string played = read_file(folder / "out.raw", 1U << 30U);
    EXPECT_EQ(std::count(played.begin(), played.end(), 0x42), 4000);
    EXPECT_EQ(std::count(played.begin(), played.end(), 0x41), 0);
}

}  // namespace
}  // namespace fragplay::media
