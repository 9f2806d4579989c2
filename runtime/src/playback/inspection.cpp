#include "fragplay/inspection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace fragplay {
namespace {

/// Ever lighter, so that the order of two counts shows without colour vision too.
constexpr std::array<std::array<float, 3>, 5> ramp{
    {{0, 0, 0}, {72, 20, 112}, {188, 52, 88}, {248, 140, 24}, {255, 252, 190}}};

}  // namespace

const TraceStep* first_nan(const Trace& trace) {
    const auto step = std::find_if(trace.steps.begin(), trace.steps.end(), [](const TraceStep& candidate) {
        return std::any_of(candidate.value.begin(), candidate.value.end(), [](double x) { return std::isnan(x); });
    });
    return step == trace.steps.end() ? nullptr : &*step;
}

Texels heat_map(const LoopCounts& loops) {
    std::uint32_t most = 1;
    for (const std::uint32_t count : loops.counts) most = std::max(most, count);
    Texels picture{.layout = {.size = loops.size}};
    picture.bytes.reserve(picture.layout.bytes());
    for (const std::uint32_t count : loops.counts) {
        const float place = static_cast<float>(count) / static_cast<float>(most) * (ramp.size() - 1);
        const std::size_t below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
        for (std::size_t c = 0; c < 3; ++c) {
            const float level = std::lerp(ramp[below][c], ramp[below + 1][c], place - static_cast<float>(below));
            picture.bytes.push_back(static_cast<std::uint8_t>(std::lrint(level)));
        }
        picture.bytes.push_back(255);
    }
    return picture;
}

}  // namespace fragplay
