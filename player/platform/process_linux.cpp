#include <uv.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "platform/process.hpp"

namespace fragplay::player {

void prepare_process() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void close_unused_console() {}

void exit_immediately(int status) { std::_Exit(status); }

// The default loop, its handles and its thread last until the process ends.
void listen_for_interrupts(bool (*handler)()) {
    uv_loop_t* loop = uv_default_loop();
    if (loop == nullptr) return;
    static const auto handle_interrupt = handler;
    const uv_signal_cb on_signal = [](uv_signal_t* handle, int signal) {
        if (handle_interrupt()) return;
        uv_signal_stop(handle);
        std::raise(signal);
    };
    static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
    static std::array<uv_signal_t, signals.size()> handles;
    for (std::size_t index = 0; index < signals.size(); ++index) {
        // A job under nohup must outlive its terminal.
        if (signals[index] == SIGHUP && std::signal(SIGHUP, SIG_IGN) == SIG_IGN) continue;
        uv_signal_init(loop, &handles[index]);
        uv_signal_start(&handles[index], on_signal, signals[index]);
    }
    std::thread(uv_run, loop, UV_RUN_DEFAULT).detach();
}

void interrupt_process(int process_id) { uv_kill(process_id, SIGINT); }

}  // namespace fragplay::player
