#include "fragplay/error.hpp"
#include "platform/camera.hpp"

namespace fragplay::platform {

CameraInput get_camera_input(const std::string& name) {
    if (!name.empty()) return {"dshow", "video=" + name};
    throw Error("name a camera in FRAGPLAY_WEBCAM; `ffmpeg -f dshow -list_devices true -i none` lists them");
}

}  // namespace fragplay::platform
