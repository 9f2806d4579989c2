// Following one pixel through a program that was compiled for a trace.
#pragma once

#include "cpu/run/program.hpp"
#include "cpu/run/watchdog.hpp"

namespace fragplay::cpu {

/// The program's block must be one quad.
Trace trace_pixel(const CpuProgram& program, const ProgramInputs& inputs, Pixel pixel, Watchdog& watchdog);

}  // namespace fragplay::cpu
