// This program as a process: its start, its interruption and its end. Each system has its own source file.
#pragma once

namespace fragplay::player {

/// Call it first. Afterwards the standard streams carry bytes unchanged, and a write to a closed pipe or past the
/// limit on file size fails instead of ending the program.
void prepare_process();

/// For the window. If a file manager has started the program, closes the console that came with it; a fatal error
/// then shows in a dialog.
void close_unused_console();

/// Flushes no stream and runs no exit handler: a driver's are slow, and would wait for a draw that has timed out.
[[noreturn]] void exit_immediately(int status);

/// From now on, Ctrl-C or a request to terminate calls `handler` on another thread, and ends the program only if
/// that returns false.
void listen_for_interrupts(bool (*handler)());

/// Interrupts another fragplay process as Ctrl-C does.
void interrupt_process(int process_id);

}  // namespace fragplay::player
