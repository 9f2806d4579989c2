// The few system calls that libuv does not cover. Each operating system has one file that implements them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace fragplay::platform {

/// Occupies any closed standard descriptor with one on which I/O still fails: libuv aborts if it is given 0, 1 or 2.
void reserve_standard_descriptors();
/// Lets the calling thread receive the signal by which libuv learns that a child has exited, if the host blocks it.
void unblock_child_signal();
/// Runs `write` so that a closed pipe makes it fail, instead of killing a host that does not ignore SIGPIPE.
void run_without_pipe_signal(const std::function<void()>& write);
/// Lets a video frame cross a pipe in a few system calls instead of dozens.
void enlarge_pipe(int descriptor);
/// What to pass to `uv_spawn` for the program `name`. May throw `Error` if it is not installed.
std::string resolve_program(const std::string& name);
/// Kills a detached child, and on Linux its descendants.
void kill_process_group(int process_id);
/// The CPU time that all threads of a process have used; 0 if it is unknown.
double get_process_cpu_seconds(int process_id);
/// Starts a detached thread that runs and deletes `work`. Returns an `errno` value. `std::thread` has no stack size,
/// and libuv cannot detach a thread before version 1.50.
int start_native_thread(std::function<void()>* work, std::size_t stack_bytes);

}  // namespace fragplay::platform
