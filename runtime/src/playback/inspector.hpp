// Watching a pass run, whichever engine draws it.
#pragma once

#include <memory>

#include "playback/engine.hpp"

namespace fragplay::playback {

/// Uses the drawing engine if it can inspect; else opens one that can, and copies the inputs over.
class Inspector {
public:
    /// The engine must outlive this.
    explicit Inspector(Engine& engine) : drawing_(engine) {}

    Trace trace(const ProgramSpec& spec, const ProgramInputs& inputs, Pixel pixel);
    LoopCounts count_loops(const ProgramSpec& spec, const ProgramInputs& inputs, Size size);

private:
    struct Run;
    Run move_to_inspecting_engine(const ProgramSpec& spec, const ProgramInputs& inputs);

    Engine& drawing_;
    std::shared_ptr<InspectingEngine> second_engine_;
};

/// Waits for a readback, and copies it.
Texels to_texels(Readback& readback);

}  // namespace fragplay::playback
