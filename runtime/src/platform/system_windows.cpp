#include <fmt/core.h>
#include <process.h>
#include <uv.h>

#include <cerrno>
#include <cstdint>

#include "fragplay/error.hpp"
#include "fragplay/files.hpp"
#include "platform/handle_windows.hpp"
#include "platform/memory.hpp"
#include "platform/module.hpp"
#include "platform/system.hpp"

namespace fragplay::platform {
namespace {

/// Null is the program.
std::filesystem::path get_module_path(HMODULE module) {
    std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
    path.resize(GetModuleFileNameW(module, path.data(), path.size()));
    return path;
}

}  // namespace

// libuv uses handles here, and there are no such signals.
void reserve_standard_descriptors() {}
void unblock_child_signal() {}
void run_without_pipe_signal(const std::function<void()>& write) { write(); }
// A pipe's size is fixed when it is created.
void enlarge_pipe(int /*descriptor*/) {}
// Large pages need a privilege, and must be requested at allocation.
void prefer_large_pages(void* /*start*/, std::size_t /*bytes*/) {}

std::string resolve_program(const std::string& name) {
    if (std::filesystem::path(name).has_parent_path()) return name;
    // libuv's own search starts in the working directory, which may be a downloaded shader's.
    const std::string file_name = name + ".exe";
    const std::filesystem::path sibling = get_module_path(nullptr).replace_filename(file_name);
    if (std::error_code missing; std::filesystem::is_regular_file(sibling, missing)) return sibling.string();
    if (const std::optional<std::filesystem::path> found = find_on_path(file_name)) return found->string();
    throw Error(fmt::format("cannot find the program {} on PATH or in {}: install it", file_name,
                            sibling.parent_path().string()));
}

void kill_process_group(int process_id) { uv_kill(process_id, SIGKILL); }

double get_process_cpu_seconds(int process_id) {
    const KernelHandle process = adopt_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id));
    FILETIME creation_time, exit_time, kernel_time, user_time;
    if (!process || !GetProcessTimes(process.get(), &creation_time, &exit_time, &kernel_time, &user_time)) return 0;
    const auto to_seconds = [](FILETIME time) { return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime); };
    return to_seconds(kernel_time) + to_seconds(user_time);
}

int start_native_thread(std::function<void()>* work, std::size_t stack_bytes) {
    const auto run = [](void* argument) -> unsigned {
        const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(argument));
        (*owned)();
        return 0;
    };
    // Without the flag, the whole stack would be committed at once.
    const auto size = static_cast<unsigned>(std::min<std::size_t>(stack_bytes, UINT_MAX));
    const std::uintptr_t thread = _beginthreadex(nullptr, size, run, work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    return adopt_handle(reinterpret_cast<HANDLE>(thread)) ? 0 : errno;
}

std::filesystem::path library_file(const void* address) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(address), &module);
    return get_module_path(module);
}

}  // namespace fragplay::platform
