#include <fcntl.h>
#include <io.h>
#include <uv.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "fragplay/log.hpp"
#include "platform/process.hpp"

extern "C" {
/// Makes the C runtime expand `*.glsl` in arguments, which no Windows shell does.
int _dowildcard = -1;
/// On a laptop with two GPUs, the drivers look for these to select the faster one.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}

namespace fragplay::player {
namespace {

/// The console outlives the program, so its settings are restored on exit.
UINT original_code_page = 0;
DWORD original_console_mode = 0;

std::mutex hidden_error_mutex;
/// The last error that was logged while standard error led nowhere.
std::string hidden_error;

bool (*interrupt_handler)() = nullptr;

void restore_console() {
    if (original_code_page != 0) SetConsoleOutputCP(original_code_page);
    if (original_console_mode != 0) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), original_console_mode);
}

/// Explorer gives the program no console, or before Windows 11 24H2 a new one that no other process shares.
bool is_started_from_explorer() {
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        const HANDLE handle = GetStdHandle(stream);
        DWORD mode = 0;
        if (GetFileType(handle) != FILE_TYPE_UNKNOWN && !GetConsoleMode(handle, &mode)) return false;
    }
    DWORD process_id = 0;
    return GetConsoleProcessList(&process_id, 1) <= 1;
}

/// A child has no console to receive Ctrl-C from, so each process also listens on an event of this name.
std::string get_interrupt_event_name(DWORD process_id) {
    return "Local\\fragplay-interrupt-" + std::to_string(process_id);
}

BOOL WINAPI handle_console_event(DWORD event) {
    if (interrupt_handler == nullptr || !interrupt_handler()) {
        restore_console();
        return FALSE;
    }
    // When the console closes, Windows ends the process as soon as this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void prepare_process() {
    // The working directory may be a downloaded shader's, and must not supply a DLL.
    SetDllDirectoryW(L"");
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The C runtime would buffer a pipe, and the window reads a child's progress from one.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    original_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (const HANDLE console = GetStdHandle(STD_ERROR_HANDLE); GetConsoleMode(console, &original_console_mode)) {
        SetConsoleMode(console, original_console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

void close_unused_console() {
    if (!is_started_from_explorer()) return;
    log::set_handler([](log::Level level, std::string_view message) {
        const std::lock_guard lock(hidden_error_mutex);
        if (level == log::Level::error) hidden_error = message;
    });
    std::freopen("NUL", "wb", stdout);
    std::freopen("NUL", "wb", stderr);
    FreeConsole();
}

void exit_immediately(int status) {
    restore_console();
    if (const std::lock_guard lock(hidden_error_mutex); status != 0 && !hidden_error.empty()) {
        MessageBoxA(nullptr, hidden_error.c_str(), "fragplay", MB_ICONERROR);
    }
    // ExitProcess would run every DLL's exit handlers.
    TerminateProcess(GetCurrentProcess(), status);
    std::abort();
}

void listen_for_interrupts(bool (*handler)()) {
    interrupt_handler = handler;
    // The event and its thread last until the process ends.
    const HANDLE event = CreateEventA(nullptr, FALSE, FALSE, get_interrupt_event_name(GetCurrentProcessId()).c_str());
    std::thread([event, handler] {
        if (WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0) handler();
    }).detach();
}

void interrupt_process(int process_id) {
    const std::unique_ptr<void, decltype(&CloseHandle)> event(
        OpenEventA(EVENT_MODIFY_STATE, FALSE, get_interrupt_event_name(process_id).c_str()), CloseHandle);
    // A process that is not listening yet has written nothing.
    if (!event || !SetEvent(event.get())) uv_kill(process_id, SIGKILL);
}

}  // namespace fragplay::player
