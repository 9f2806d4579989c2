#include <fmt/core.h>

#include <filesystem>

#include "fragplay/error.hpp"
#include "platform/camera.hpp"

namespace fragplay::platform {

CameraInput get_camera_input(const std::string& name) {
    const std::string device = name.empty() ? "/dev/video0" : name;
    if (std::error_code missing; std::filesystem::exists(device, missing)) return {"v4l2", device};
    throw Error(fmt::format("there is no {}; name a camera in FRAGPLAY_WEBCAM", device));
}

}  // namespace fragplay::platform
