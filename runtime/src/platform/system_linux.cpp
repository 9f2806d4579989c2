#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <memory>

#include "platform/memory.hpp"
#include "platform/module.hpp"
#include "platform/system.hpp"

namespace fragplay::platform {
namespace {

sigset_t make_signal_set(int signal) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, signal);
    return signals;
}

}  // namespace

void reserve_standard_descriptors() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // open() returns the lowest free descriptor.
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

void unblock_child_signal() {
    const sigset_t signals = make_signal_set(SIGCHLD);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void run_without_pipe_signal(const std::function<void()>& write) {
    const sigset_t signals = make_signal_set(SIGPIPE);
    sigset_t previous_mask;
    pthread_sigmask(SIG_BLOCK, &signals, &previous_mask);
    write();
    const timespec no_wait{};
    sigtimedwait(&signals, nullptr, &no_wait);
    pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
}

void enlarge_pipe(int descriptor) {
    constexpr int max_unprivileged_bytes = 1 << 20;
    fcntl(descriptor, F_SETPIPE_SZ, max_unprivileged_bytes);
}

void prefer_large_pages(void* start, std::size_t bytes) {
    constexpr std::size_t large_page = 2U << 20U;
    if (std::align(large_page, large_page, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
}

std::string resolve_program(const std::string& name) { return name; }

void kill_process_group(int process_id) { kill(-process_id, SIGKILL); }

double get_process_cpu_seconds(int process_id) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process_id, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

int start_native_thread(std::function<void()>* work, std::size_t stack_bytes) {
    const auto run = [](void* argument) -> void* {
        const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(argument));
        (*owned)();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    const int status = pthread_create(&thread, &attributes, run, work);
    pthread_attr_destroy(&attributes);
    return status;
}

std::filesystem::path library_file(const void* address) {
    Dl_info library{};
    dladdr(address, &library);
    return library.dli_fname;
}

}  // namespace fragplay::platform
