// Frames to a video or GIF file, through ffmpeg.
#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "fragplay/files.hpp"
#include "fragplay/log.hpp"
#include "media/footage.hpp"
#include "record/encoder_process.hpp"
#include "record/ffmpeg_command.hpp"
#include "record/frame_delays.hpp"
#include "record/gif_controls.hpp"
#include "record/matroska_stream.hpp"
#include "record/output_renderer.hpp"
#include "record/sinks.hpp"
#include "record/sound.hpp"
#include "record/video_frame.hpp"

namespace fragplay::recorder {
namespace {

namespace fs = std::filesystem;

/// `clip.interrupted.mp4`, or the first such name that is free.
fs::path find_fragment_name(const fs::path& video) {
    for (int attempt = 1;; ++attempt) {
        const std::string mark = attempt == 1 ? "interrupted" : fmt::format("interrupted-{}", attempt);
        fs::path name = fs::path(video).replace_extension(mark + video.extension().string());
        if (!fs::exists(name)) return name;
    }
}

AudioArguments get_audio_arguments(const Plan& plan, const fs::path& samples) {
    if (!samples.empty()) return get_raw_audio_arguments(plan, samples);
    return uses_footage_audio(plan.options, plan.output.format()) ? get_footage_audio_arguments(plan)
                                                                  : AudioArguments{};
}

class VideoSink final : public FrameSink {
public:
    VideoSink(const Plan& plan, const fs::path& samples)
        : plan_(plan),
          spec_(plan),
          limits_(media::get_playback_limits(get_media_options(plan.options))),
          samples_(samples),
          audio_(get_audio_arguments(plan, samples)),
          frame_(spec_.format == Format::gif ? make_gif_frame(spec_.size, spec_.encoding)
                                             : make_yuv_frame(spec_.size, spec_.frame_format)),
          file_(plan.output.text()),
          encoder_(make_encode_command(spec_, choose_encoder(spec_, limits_), audio_, file_.temporary_path()),
                   file_.temporary_path(), limits_) {
        if (spec_.format == Format::gif) gif_delays_.emplace(plan);
    }

    pixels::FrameFormat get_format() const override { return frame_->get_strip_format(); }

    void write(const Strip& strip) override {
        frame_->add(strip);
        if (strip.top + strip.rows() < spec_.size.height) return;
        if (!gif_delays_ || gif_delays_->add_frame()) name_errors([&] { write_frame(frame_->finish()); });
        ++frame_count_;
    }

    void finish() override {
        const bool is_fragment = frame_count_ < plan_.frames.count();
        if (is_fragment && !samples_.empty()) {
            // Otherwise ffmpeg would go on to encode all of the audio.
            const std::int64_t count = plan_.sample_at(plan_.frames.begin + frame_count_) - plan_.samples.begin;
            fs::resize_file(samples_, count * bytes_per_sample);
        }
        std::optional<PendingFile> trimmed;
        name_errors([&] {
            encoder_.finish();
            if (fs::is_empty(file_.temporary_path())) throw Error("ffmpeg wrote nothing");
            if (gif_delays_) set_gif_controls(file_.temporary_path(), gif_delays_->get_delays(), spec_.encoding.alpha);
            if (!is_fragment || audio_.input.empty()) return;
            // ffmpeg has read audio from beyond the last frame.
            const fs::path& path = trimmed.emplace(file_.destination()).temporary_path();
            EncoderProcess(make_trim_command(spec_.format, file_.temporary_path(), get_time(frame_count_), path), path,
                           limits_)
                .finish();
        });
        commit_video(trimmed ? *trimmed : file_, is_fragment);
    }

private:
    /// When a frame starts, with both counted from the first that is written.
    double get_time(int index) const {
        return plan_.get_frame_time(plan_.frames.begin + index) - plan_.get_frame_time(plan_.frames.begin);
    }

    void write_frame(std::span<const std::uint8_t> bytes) {
        if (spec_.time_base) {
            const std::string header =
                (frame_count_ == 0 ? make_matroska_header(spec_) : "") +
                make_matroska_frame_header(get_time(frame_count_), get_time(frame_count_ + 1), bytes.size());
            encoder_.write({reinterpret_cast<const std::uint8_t*>(header.data()), header.size()});
        }
        encoder_.write(bytes);
    }

    void name_errors(const std::function<void()>& step) const try { step(); } catch (const Cancelled&) {
        throw;
    } catch (const Error& cause) {
        throw Error(fmt::format("cannot write {}: {}", plan_.output.text(), cause.what()), cause);
    }

    const Plan& plan_;
    VideoSpec spec_;
    media::WaitLimits limits_;
    fs::path samples_;
    AudioArguments audio_;
    std::unique_ptr<VideoFrame> frame_;
    PendingFile file_;
    EncoderProcess encoder_;
    std::optional<FrameDelays> gif_delays_;
    int frame_count_ = 0;
};

}  // namespace

bool uses_footage_audio(const RecordOptions& options, Format format) {
    const media::Footage* const footage = options.media.footage.get();
    return footage != nullptr && !footage->audio_tracks.empty() && is_container(format) && !options.mute &&
           options.media.music.empty();
}

void commit_video(PendingFile& file, bool is_fragment) {
    if (!is_fragment || !fs::exists(file.destination())) return file.commit();
    const fs::path fragment = find_fragment_name(file.destination());
    file.close();
    fs::rename(file.temporary_path(), fragment);
    log::info(
        fmt::format("{} is unchanged: the frames so far are in {}", file.destination().string(), fragment.string()));
}

std::unique_ptr<FrameSink> open_video_sink(const Plan& plan, const fs::path& samples) {
    if (plan.output.format() == Format::webp) return open_webp_sink(plan);
    return std::make_unique<VideoSink>(plan, samples);
}

}  // namespace fragplay::recorder
