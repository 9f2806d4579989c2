#include <fcntl.h>
#include <io.h>
#include <uv.h>
// libuv includes Winsock, which must come before windows.h.
#include <shlobj.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "fragplay/error.hpp"
#include "platform/file_system.hpp"
#include "platform/handle_windows.hpp"

namespace fragplay::platform {
namespace {

namespace fs = std::filesystem;

std::error_code get_last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

KernelHandle open_shared(const fs::path& path, DWORD access, DWORD disposition) {
    return adopt_handle(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}

/// Unlike MoveFileEx, this replaces a file that others have open with FILE_SHARE_DELETE. FAT does not support it.
bool rename_with_posix_semantics(const fs::path& source, const fs::path& destination) {
    // mingw-w64 10 declares neither FileRenameInfoEx nor the flags that it reads in place of ReplaceIfExists.
    constexpr auto rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr BOOLEAN replace_if_exists = 1;
    constexpr BOOLEAN posix_semantics = 2;
    const std::wstring name = fs::absolute(destination).make_preferred().wstring();
    std::vector<std::byte> buffer(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
    auto* const request = reinterpret_cast<FILE_RENAME_INFO*>(buffer.data());
    request->ReplaceIfExists = replace_if_exists | posix_semantics;
    request->FileNameLength = name.size() * sizeof(wchar_t);
    std::ranges::copy(name, reinterpret_cast<wchar_t*>(&buffer[offsetof(FILE_RENAME_INFO, FileName)]));
    const KernelHandle file = open_shared(source, DELETE, OPEN_EXISTING);
    return file && SetFileInformationByHandle(file.get(), rename_info_ex, request, buffer.size());
}

}  // namespace

File open_file(const fs::path& path, FileMode mode, std::error_code& error) {
    const bool is_read = mode == FileMode::read;
    const DWORD write_disposition = mode == FileMode::create ? CREATE_NEW : OPEN_ALWAYS;
    KernelHandle handle =
        is_read ? open_shared(path, GENERIC_READ, OPEN_EXISTING) : open_shared(path, GENERIC_WRITE, write_disposition);
    error = handle ? std::error_code() : get_last_error();
    File file(nullptr, std::fclose);
    if (!handle) return file;
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.get()), _O_NOINHERIT);
    if (descriptor >= 0) {
        [[maybe_unused]] const HANDLE owned_by_descriptor = handle.release();
        file.reset(_fdopen(descriptor, is_read ? "rb" : "wb"));
        if (!file) _close(descriptor);
    }
    if (!file) error = std::make_error_code(std::errc::too_many_files_open);
    return file;
}

std::error_code replace_file(const fs::path& source, const fs::path& destination) {
    // Virus scanners, indexers and editors open a file briefly, and without FILE_SHARE_DELETE.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!MoveFileExW(source.c_str(), destination.c_str(), MOVEFILE_REPLACE_EXISTING)) {
        const std::error_code error = get_last_error();
        if (error.value() != ERROR_ACCESS_DENIED && error.value() != ERROR_SHARING_VIOLATION) return error;
        if (rename_with_posix_semantics(source, destination)) break;
        if (std::chrono::steady_clock::now() > deadline) {
            // MoveFileEx reports an open destination as access denied too.
            const DWORD attributes = GetFileAttributesW(destination.c_str());
            if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) return error;
            return {ERROR_SHARING_VIOLATION, std::system_category()};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return {};
}

bool try_lock_file(std::FILE* file) {
    OVERLAPPED first_byte{};
    return LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &first_byte) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

fs::path get_final_path(const fs::path& canonical) {
    uv_fs_t request;
    const std::unique_ptr<uv_fs_t, void (*)(uv_fs_t*)> cleanup(&request, uv_fs_req_cleanup);
    if (uv_fs_realpath(nullptr, &request, canonical.string().c_str(), nullptr) == 0) {
        return static_cast<const char*>(request.ptr);
    }
    return canonical.has_relative_path() ? get_final_path(canonical.parent_path()) / canonical.filename() : canonical;
}

fs::path get_default_directory(UserDirectory kind) {
    wchar_t* path = nullptr;
    const HRESULT result = SHGetKnownFolderPath(FOLDERID_LocalAppData, KF_FLAG_DEFAULT, nullptr, &path);
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(path, CoTaskMemFree);
    if (FAILED(result)) throw Error("this user has no local application data directory");
    return fs::path(path) / "fragplay" / (kind == UserDirectory::cache ? "cache" : "state");
}

char get_path_list_separator() { return ';'; }

std::string_view get_file_name_error(std::string_view name) {
    constexpr std::size_t max_code_units = 255;
    if (fs::path(name).wstring().size() > max_code_units) return "file name too long";
    if (is_windows_device_name(name)) return "Windows reserves that name for a device";
    if (name.find_first_of(get_forbidden_name_characters()) != std::string_view::npos) {
        return R"(a Windows file name cannot contain < > : " | ? or *)";
    }
    return name.ends_with('.') || name.ends_with(' ') ? "a Windows file name cannot end in a dot or a space" : "";
}

std::string_view get_forbidden_name_characters() { return R"(<>:"|?*)"; }

}  // namespace fragplay::platform
