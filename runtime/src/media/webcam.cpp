#include <fmt/core.h>

#include <cstdlib>

#include "fragplay/error.hpp"
#include "fragplay/log.hpp"
#include "media/frame_reader.hpp"
#include "media/shared_values.hpp"
#include "media/texel_ops.hpp"
#include "media/video.hpp"
#include "platform/camera.hpp"

namespace fragplay::media {
namespace {

ArgumentList camera_input(const std::string& device) {
    if (std::error_code absent; !std::filesystem::is_regular_file(device, absent)) {
        const platform::CameraInput camera = platform::get_camera_input(device);
        const std::string size = fmt::format("{}x{}", webcam_size.width, webcam_size.height);
        return {"-f", camera.format, "-video_size", size, "-i", camera.url};
    }
    ArgumentList input = get_file_input(device);
    input.insert(input.begin(), {"-re", "-stream_loop", "-1"});
    return input;
}

/// A camera opens only once, so all inputs that read it share this. Any thread.
class Camera {
public:
    /// A camera of another shape is cropped to fit.
    Camera(const std::string& device, const WaitLimits& limits)
        : reader_(camera_input(device),
                  fmt::format("crop='min(iw,ih*{0}/{1})':'min(ih,iw*{1}/{0})'", webcam_size.width, webcam_size.height),
                  {.size = webcam_size}, {.flip = false, .is_live = true}),
          limits_{limits.timeout} {
        if (!reader_.take_frame(latest_, limits)) throw Error(explain_failure(reader_.wait_for_exit(limits)));
    }

    /// Copies the latest picture, unless that is number `seen`, and returns its number.
    std::int64_t copy_latest(std::int64_t seen, Texels& picture) {
        const std::lock_guard lock(mutex_);
        if (running_ && reader_.is_ready()) {
            running_ = reader_.take_frame(latest_, limits_);
            if (running_) ++number_;
            if (!running_) log::warning("the webcam has stopped: " + reader_.wait_for_exit(limits_).report);
        }
        if (number_ != seen) picture = latest_;
        return number_;
    }

private:
    std::mutex mutex_;
    FrameReader reader_;
    WaitLimits limits_;
    Texels latest_;
    std::int64_t number_ = 1;
    bool running_ = true;
};

class Webcam final : public Stream {
public:
    Webcam(std::shared_ptr<Camera> camera, bool flip) : camera_(std::move(camera)), flip_(flip) {}

    TextureLayout layout() const override { return {.size = webcam_size}; }
    double position() const override { return 0; }
    void rewind() override { seen_ = 0; }

    const Texels* advance(double /*time*/) override {
        const std::int64_t before = seen_;
        seen_ = camera_->copy_latest(seen_, picture_);
        if (seen_ == before) return nullptr;
        if (flip_) flip_rows(picture_);
        return &picture_;
    }

private:
    std::shared_ptr<Camera> camera_;
    bool flip_;
    Texels picture_;
    std::int64_t seen_ = 0;
};

}  // namespace

std::unique_ptr<Stream> open_webcam(bool flip, const MediaOptions& options) {
    static SharedValues<Camera> cameras;
    const char* chosen = std::getenv("FRAGPLAY_WEBCAM");
    const std::string device = chosen != nullptr ? chosen : "";
    const auto open_camera = [&] { return std::make_shared<Camera>(device, get_load_limits(options)); };
    return std::make_unique<Webcam>(cameras.find_or_make(device, open_camera), flip);
}

}  // namespace fragplay::media
