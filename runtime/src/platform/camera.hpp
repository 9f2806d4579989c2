// The system's cameras, as ffmpeg inputs.
#pragma once

#include <string>

namespace fragplay::platform {

struct CameraInput {
    /// The values of ffmpeg's `-f` and `-i`.
    std::string format;
    std::string url;
};

/// `name` is the value of FRAGPLAY_WEBCAM; empty for the default camera. Throws `Error` if there is none.
CameraInput get_camera_input(const std::string& name);

}  // namespace fragplay::platform
