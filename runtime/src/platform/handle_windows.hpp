// Ownership of a Windows kernel handle.
#pragma once

#include <windows.h>

#include <memory>

namespace fragplay::platform {

using KernelHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null for both of the values by which Windows reports a failure.
inline KernelHandle adopt_handle(HANDLE handle) {
    return {handle != INVALID_HANDLE_VALUE ? handle : nullptr, CloseHandle};
}

}  // namespace fragplay::platform
