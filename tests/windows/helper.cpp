// A second Windows process for tests, which takes the place of ffmpeg, an editor or Explorer.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

int copy_input() {
    char block[1 << 16];
    for (int count = 0; (count = _read(0, block, sizeof block)) > 0;) _write(1, block, count);
    return 0;
}

/// Keeps a file open without FILE_SHARE_DELETE, as most programs do, until standard input ends.
int hold_file(const fs::path& path) {
    const std::ifstream file(path);
    std::cout << "open" << std::endl;
    std::cin.get();
    return file ? 0 : 1;
}

/// Starts a command with a console of its own, as Explorer does, and returns its status.
int start_with_new_console(std::wstring command) {
    STARTUPINFOW startup{.cb = sizeof startup};
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(nullptr, command.data(), nullptr, nullptr, FALSE, CREATE_NEW_CONSOLE, nullptr, nullptr,
                        &startup, &child)) {
        return 100;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}

}  // namespace

int wmain(int count, wchar_t** values) {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    const std::vector<std::wstring> arguments(values + 1, values + count);
    const std::wstring& mode = arguments.at(0);
    if (mode == L"copy") return copy_input();
    if (mode == L"hold") return hold_file(arguments.at(1));
    if (mode == L"explorer") return start_with_new_console(arguments.at(1));
    if (mode == L"sleep") Sleep(INFINITE);
    // Under any other name or mode, it records its arguments, one on each line, and fails.
    std::ofstream record(fs::path(_wpgmptr).replace_extension("arguments"), std::ios::binary);
    for (const std::wstring& argument : arguments) record << fs::path(argument).string() << '\n';
    std::cerr << "the helper failed";
    return 3;
}
