#include "platform/process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "fragplay/error.hpp"
#include "fragplay/strings.hpp"
#include "platform/event_loop.hpp"
#include "platform/system.hpp"

namespace fragplay::platform {
namespace {

constexpr std::size_t max_report_bytes = 2000;

/// One end of a blocking pipe. Raw video is read and written on the caller's thread, with no copy or handoff.
class PipeEnd {
public:
    explicit PipeEnd(uv_file descriptor = -1) : descriptor_(descriptor) {}
    PipeEnd(PipeEnd&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    PipeEnd& operator=(PipeEnd&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~PipeEnd() {
        uv_fs_t request;
        if (descriptor_ >= 0) uv_fs_close(nullptr, &request, descriptor_, nullptr);
    }

    /// For a child. A pipe that is not open becomes the null device.
    uv_stdio_container_t to_stdio() const {
        return {descriptor_ >= 0 ? UV_INHERIT_FD : UV_IGNORE, {.fd = descriptor_}};
    }

    /// Repeats `uv_fs_read` or `uv_fs_write` until all of `bytes` is transferred, or the pipe ends. Returns the count.
    std::size_t transfer(decltype(uv_fs_read)* operation, std::span<std::uint8_t> bytes) const {
        constexpr std::size_t max_buffer_bytes = 1U << 30U;
        std::size_t total = 0;
        while (total < bytes.size()) {
            const uv_buf_t buffer =
                uv_buf_init(reinterpret_cast<char*>(&bytes[total]), std::min(bytes.size() - total, max_buffer_bytes));
            uv_fs_t request;
            const int count = operation(nullptr, &request, descriptor_, &buffer, 1, -1, nullptr);
            uv_fs_req_cleanup(&request);
            if (count == UV_EINTR) continue;
            if (count <= 0) break;
            total += static_cast<std::size_t>(count);
        }
        return total;
    }

private:
    uv_file descriptor_;
};

struct Pipe {
    PipeEnd reader;
    PipeEnd writer;
};

Pipe create_pipe() {
    std::array<uv_file, 2> descriptors{};
    check_uv_status(uv_pipe(descriptors.data(), 0, 0), "create a pipe");
    enlarge_pipe(descriptors[0]);
    return {PipeEnd(descriptors[0]), PipeEnd(descriptors[1])};
}

}  // namespace

struct Process::State {
    std::string program;
    PipeEnd input;
    PipeEnd output;
    std::promise<ProcessResult> result_promise;
    std::shared_future<ProcessResult> result = result_promise.get_future();

    // The loop's thread owns these. Each handle is reset when it has nothing more to report.
    int process_id = 0;
    UniqueHandle<uv_process_t> child;
    UniqueHandle<uv_pipe_t> error_stream;
    std::array<char, max_report_bytes> read_buffer{};
    std::string error_tail;
    ProcessResult exit_result;
    EventLoop loop;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        loop.invoke([this] {
            child.reset();
            error_stream.reset();
        });
    }

    void spawn(std::vector<std::string> arguments, const PipeEnd& child_input, const PipeEnd& child_output) {
        const std::string file = resolve_program(program);
        std::vector<char*> argument_pointers;
        for (std::string& argument : arguments) argument_pointers.push_back(argument.data());
        argument_pointers.push_back(nullptr);
        error_stream = loop.create_handle(this, uv_pipe_init, 0);
        auto* stream = reinterpret_cast<uv_stream_t*>(error_stream.get());
        std::array<uv_stdio_container_t, 3> stdio{
            child_input.to_stdio(),
            child_output.to_stdio(),
            {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {.stream = stream}}};
        const uv_process_options_t options{.exit_cb = on_exit,
                                           .file = file.c_str(),
                                           .args = argument_pointers.data(),
                                           .flags = UV_PROCESS_DETACHED | UV_PROCESS_WINDOWS_HIDE,
                                           .stdio_count = static_cast<int>(stdio.size()),
                                           .stdio = stdio.data()};
        child.reset(new uv_process_t{});
        const int status = uv_spawn(loop.get(), child.get(), &options);
        if (status == UV_ENOENT) throw Error(fmt::format("cannot find the program {} on PATH: install it", program));
        check_uv_status(status, "start " + program);
        child->data = this;
        process_id = child->pid;
        uv_read_start(stream, get_read_buffer, on_error_output);
    }

    static void get_read_buffer(uv_handle_t* stream, std::size_t /*suggested_size*/, uv_buf_t* buffer) {
        *buffer = uv_buf_init(static_cast<State*>(stream->data)->read_buffer.data(), max_report_bytes);
    }

    static void on_error_output(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        State& state = *static_cast<State*>(stream->data);
        if (count < 0) {
            state.error_stream.reset();
            return state.publish_result_if_finished();
        }
        state.error_tail.append(buffer->base, static_cast<std::size_t>(count));
        state.error_tail.erase(0, std::max(state.error_tail.size(), max_report_bytes) - max_report_bytes);
    }

    static void on_exit(uv_process_t* process, std::int64_t status, int signal) {
        State& state = *static_cast<State*>(process->data);
        state.exit_result = {status == 0 && signal == 0,
                             signal == 0 ? fmt::format("{} exited with status {}", state.program, status)
                                         : fmt::format("{} was stopped by signal {}", state.program, signal)};
        state.child.reset();
        state.publish_result_if_finished();
    }

    bool is_finished() const { return !child && !error_stream; }

    void publish_result_if_finished() {
        if (!is_finished()) return;
        if (const std::string_view tail = trim(error_tail); !tail.empty()) exit_result.report.append(": ").append(tail);
        result_promise.set_value(exit_result);
    }
};

Process::Process(const std::vector<std::string>& arguments, const ProcessOptions& options)
    : state_(std::make_unique<State>()) {
    state_->program = arguments.at(0);
    Pipe input = options.pipe_input ? create_pipe() : Pipe();
    Pipe output = options.pipe_output ? create_pipe() : Pipe();
    state_->loop.invoke([&] { state_->spawn(arguments, input.reader, output.writer); });
    state_->input = std::move(input.writer);
    state_->output = std::move(output.reader);
}

Process::~Process() {
    kill();
    wait();
}

bool Process::write(std::span<const std::uint8_t> bytes) {
    // libuv has one buffer type for both directions.
    const std::span buffer(const_cast<std::uint8_t*>(bytes.data()), bytes.size());
    std::size_t count = 0;
    run_without_pipe_signal([&] { count = state_->input.transfer(uv_fs_write, buffer); });
    return count == bytes.size();
}

std::size_t Process::read(std::span<std::uint8_t> bytes) { return state_->output.transfer(uv_fs_read, bytes); }

void Process::kill() {
    // Once the group has finished, the system may reuse its id.
    state_->loop.invoke([this] {
        if (!state_->is_finished()) kill_process_group(state_->process_id);
    });
}

double Process::get_cpu_seconds() const {
    double seconds = 0;
    state_->loop.invoke([&] {
        if (state_->child) seconds = get_process_cpu_seconds(state_->process_id);
    });
    return seconds;
}

ProcessResult Process::wait() {
    state_->input = PipeEnd();
    return state_->result.get();
}

}  // namespace fragplay::platform
