#include "window/system/subcommand.hpp"

#include <fmt/core.h>
#include <uv.h>

#include <array>
#include <span>

#include "cli/terminal.hpp"
#include "fragplay/error.hpp"
#include "platform/process.hpp"

namespace fragplay::player {
namespace {

constexpr std::uint64_t cancel_poll_milliseconds = 50;

void check_uv_status(int status) {
    if (status < 0) throw Error(fmt::format("cannot start a fragplay process: {}", uv_strerror(status)));
}

std::string get_program_path() {
    std::array<char, 4096> path{};
    std::size_t length = path.size();
    check_uv_status(uv_exepath(path.data(), &length));
    return {path.data(), length};
}

std::vector<std::string> list_child_environment() {
    uv_env_item_t* items = nullptr;
    int count = 0;
    check_uv_status(uv_os_environ(&items, &count));
    std::vector<std::string> variables{fmt::format("{}=1", progress_lines_variable)};
    for (const uv_env_item_t& item : std::span(items, count))
        variables.push_back(fmt::format("{}={}", item.name, item.value));
    uv_os_free_environ(items, count);
    return variables;
}

std::vector<char*> to_null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t index = 0; index < strings.size(); ++index) pointers[index] = strings[index].data();
    return pointers;
}

/// The loop's `data` points to this object.
class Subcommand {
public:
    Subcommand(const std::atomic<bool>& cancel, const std::function<void(const std::string&)>& on_line)
        : cancel_(cancel), on_line_(on_line) {
        check_uv_status(uv_loop_init(&loop_));
        loop_.data = this;
        uv_pipe_init(&loop_, &error_pipe_, 0);
        uv_timer_init(&loop_, &cancel_timer_);
    }
    Subcommand(const Subcommand&) = delete;
    Subcommand& operator=(const Subcommand&) = delete;
    ~Subcommand() {
        uv_walk(
            &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    bool run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), get_program_path());
        std::vector<std::string> environment = list_child_environment();
        std::vector<char*> argument_pointers = to_null_terminated(arguments);
        std::vector<char*> environment_pointers = to_null_terminated(environment);
        auto* const stream = reinterpret_cast<uv_stream_t*>(&error_pipe_);
        const auto pipe_flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
        std::array<uv_stdio_container_t, 3> stdio{{{UV_IGNORE}, {UV_IGNORE}, {pipe_flags, {.stream = stream}}}};
        // Detached, it gets a terminal's Ctrl-C once, from us; a second one would discard its output.
        const uv_process_options_t options{.exit_cb = handle_exit,
                                           .file = argument_pointers[0],
                                           .args = argument_pointers.data(),
                                           .env = environment_pointers.data(),
                                           .flags = UV_PROCESS_DETACHED,
                                           .stdio_count = stdio.size(),
                                           .stdio = stdio.data()};
        check_uv_status(uv_spawn(&loop_, &process_, &options));
        uv_read_start(stream, provide_buffer, handle_read);
        uv_timer_start(&cancel_timer_, poll_cancel_flag, cancel_poll_milliseconds, cancel_poll_milliseconds);
        uv_run(&loop_, UV_RUN_DEFAULT);
        return has_succeeded_;
    }

private:
    static Subcommand& get_owner(const uv_loop_t* loop) { return *static_cast<Subcommand*>(loop->data); }

    static void handle_exit(uv_process_t* process, std::int64_t status, int signal) {
        Subcommand& self = get_owner(process->loop);
        self.has_succeeded_ = status == 0 && signal == 0;
        uv_timer_stop(&self.cancel_timer_);
    }

    static void poll_cancel_flag(uv_timer_t* timer) {
        Subcommand& self = get_owner(timer->loop);
        if (!self.cancel_) return;
        interrupt_process(self.process_.pid);
        uv_timer_stop(timer);
    }

    static void provide_buffer(uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
        auto& block = get_owner(handle->loop).block_;
        *buffer = uv_buf_init(block.data(), block.size());
    }

    static void handle_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        Subcommand& self = get_owner(stream->loop);
        if (count < 0) {
            uv_read_stop(stream);
            return;
        }
        for (const char character : std::span(buffer->base, count)) {
            if (character != '\n') {
                self.line_ += character;
                continue;
            }
            self.on_line_(self.line_);
            self.line_.clear();
        }
    }

    const std::atomic<bool>& cancel_;
    const std::function<void(const std::string&)>& on_line_;
    uv_loop_t loop_{};
    uv_process_t process_{};
    uv_pipe_t error_pipe_{};
    uv_timer_t cancel_timer_{};
    std::array<char, 4096> block_{};
    std::string line_;
    bool has_succeeded_ = false;
};

}  // namespace

bool run_subcommand(const std::vector<std::string>& arguments, const std::atomic<bool>& cancel,
                    const std::function<void(const std::string&)>& on_line) {
    return Subcommand(cancel, on_line).run(arguments);
}

std::string format_shell_command(const std::vector<std::string>& arguments) {
    std::string command = "fragplay";
    for (const std::string& argument : arguments) command += " " + quote_for_shell(argument);
    return command;
}

}  // namespace fragplay::player
