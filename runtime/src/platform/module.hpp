// Code loaded on demand, so that only the commands that use it wait for its libraries.
#pragma once

#include <filesystem>
#include <string>

namespace fragplay::platform {

/// The shared library that holds a static variable.
std::filesystem::path library_file(const void* address);

/// An exported function of a system library, such as `libEGL.so.1`, which then stays loaded. Throws `Error`.
void* library_symbol(const std::string& library, const char* symbol);

/// The same for one of our own modules, which lie in the folder `fragplay` beside the runtime library.
void* module_symbol(const std::string& module, const char* symbol);

template <typename FunctionPointer>
FunctionPointer module_function(const std::string& module, const char* symbol) {
    return reinterpret_cast<FunctionPointer>(module_symbol(module, symbol));
}

}  // namespace fragplay::platform
