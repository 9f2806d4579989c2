#include "platform/module.hpp"

#include <fmt/core.h>
#include <uv.h>

#include "fragplay/error.hpp"

namespace fragplay::platform {

void* library_symbol(const std::string& library, const char* symbol) {
    // Closed only after a failure: objects and threads that a library made may outlive any owner we could give it.
    uv_lib_t handle{};
    void* address = nullptr;
    if (uv_dlopen(library.c_str(), &handle) == 0 && uv_dlsym(&handle, symbol, &address) == 0) return address;
    const std::string message = fmt::format("cannot load {}", uv_dlerror(&handle));
    uv_dlclose(&handle);
    throw Error(message);
}

void* module_symbol(const std::string& module, const char* symbol) {
    static const char anchor = 0;
    return library_symbol(
        (library_file(&anchor).parent_path() / "fragplay" / (module + FRAGPLAY_MODULE_SUFFIX)).string(), symbol);
}

}  // namespace fragplay::platform
