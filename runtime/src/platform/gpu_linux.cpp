#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "fragplay/files.hpp"
#include "platform/gpu.hpp"

namespace fragplay::platform {

bool may_have_gpu() {
    std::error_code error;
    // NVIDIA's driver, on a PC and on Tegra, and WSL's.
    for (const char* device : {"/dev/nvidiactl", "/dev/nvhost-gpu", "/dev/dxg"}) {
        if (std::filesystem::exists(device, error)) return true;
    }
    // Mesa's drivers. A server's or a virtual machine's display adapter has no render node.
    for (const auto& entry : std::filesystem::directory_iterator("/dev/dri", error)) {
        if (entry.path().filename().string().starts_with("renderD")) return true;
    }
    return false;
}

void protect_mesa_cache() {
    static std::once_flag checked;
    std::call_once(checked, [] {
        // Mesa maps a sparse index file, and a write to it on a full file system raises SIGBUS.
        constexpr std::uintmax_t min_available_bytes = 64 << 20;
        const char* configured = std::getenv("MESA_SHADER_CACHE_DIR");
        std::filesystem::path directory = configured != nullptr ? configured : cache_folder().parent_path();
        std::error_code error;
        directory = std::filesystem::absolute(directory / "mesa_shader_cache", error);
        while (!std::filesystem::exists(directory, error) && directory.has_relative_path()) {
            directory = directory.parent_path();
        }
        if (std::filesystem::space(directory, error).available < min_available_bytes) {
            setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
        }
    });
}

}  // namespace fragplay::platform
