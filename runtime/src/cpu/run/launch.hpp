// One run of a program over some pixels.
#pragma once

#include <functional>
#include <mutex>

#include "cpu/run/block.hpp"
#include "cpu/run/program.hpp"
#include "cpu/run/watchdog.hpp"

namespace fragplay::cpu {

class Launch {
public:
    using Receiver = std::function<void(const BlockResults&)>;

    Launch(const CpuProgram& program, const ProgramInputs& inputs, Watchdog& watchdog);

    KernelContext& context() { return context_; }
    /// Runs a rectangle, whose corner must be a block's, on the current workers. `receive` is called on each of them.
    /// Throws `Cancelled`, or `Error` if it times out.
    void run(Pixel corner, Size size, const Receiver& receive);

private:
    void run_tile(KernelContext& context, Pixel corner, Pixel end, const Receiver& receive) const;
    [[noreturn]] void report_stop() const;

    const CpuProgram& program_;
    Watchdog& watchdog_;
    /// Each thread works on a copy, and adds what it learns of a stop under the mutex.
    KernelContext context_;
    std::mutex mutex_;
    std::vector<Word> frame_;
};

}  // namespace fragplay::cpu
