// Running another program from an argument list, never through a shell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace fragplay::platform {

struct ProcessOptions {
    /// Otherwise these streams are the null device.
    bool pipe_input = false;
    bool pipe_output = false;
};

struct ProcessResult {
    bool succeeded = false;
    /// How it ended, and the last of what it wrote to standard error.
    std::string report;
};

/// A child in a process group of its own, so that Ctrl-C reaches only us. Destroying it kills a running child.
class Process {
public:
    /// Finds `arguments[0]` on PATH, and on Windows beside the program first. Throws `Error` if it cannot start.
    Process(const std::vector<std::string>& arguments, const ProcessOptions& options);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// False once the child has stopped reading.
    bool write(std::span<const std::uint8_t> bytes);
    /// Fills `bytes`, or less of it at the end of the output. Returns the count.
    std::size_t read(std::span<std::uint8_t> bytes);
    /// Ends the child at once. Any thread may call it, to release one that is blocked in `read` or `write`.
    void kill();
    /// The CPU time that the child has used; 0 once it has exited. Any thread.
    double get_cpu_seconds() const;
    /// Closes the child's input and waits for it to end.
    ProcessResult wait();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fragplay::platform
