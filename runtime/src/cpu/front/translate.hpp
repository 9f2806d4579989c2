// SPIR-V to scalar functions, with variables turned into values.
#pragma once

#include <cstdint>
#include <vector>

#include "cpu/ir/ir.hpp"
#include "playback/engine.hpp"

namespace fragplay::cpu {

struct NoteSite;

enum class Purpose : std::uint8_t {
    draw,
    count_loops,  ///< `packed_color` is the number of turns that the pixel's loops took.
    trace,
};

struct TranslateOptions {
    Purpose purpose = Purpose::draw;
    bool fuse = true;
    /// Filled in for a trace.
    std::vector<NoteSite>* sites = nullptr;
};

/// Throws `Error` for a shader that is past the engine's limits.
Module translate(const ProgramSpec& spec, const TranslateOptions& options);

}  // namespace fragplay::cpu
