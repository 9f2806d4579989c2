#include "window/playback/resolution.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace fragplay::player {
namespace {

constexpr std::array fractions{1.0, 0.75, 0.5, 0.35, 0.25, 0.18, 0.125};
/// Frames slower than this lower the resolution, to where they should take no more than the aim.
constexpr double slow_seconds = 1.0 / 18;
constexpr double aim_seconds = 1.0 / 25;
/// A moment's load on the machine changes nothing.
constexpr double evidence_seconds = 0.5;

}  // namespace

Size ResolutionGovernor::size_for(Size canvas) const {
    const auto scaled = [this](int side) { return std::max(1, static_cast<int>(std::lround(side * fraction_))); };
    return {scaled(canvas.width), scaled(canvas.height)};
}

void ResolutionGovernor::observe(double seconds) {
    const double full_seconds = seconds / (fraction_ * fraction_);
    const double best = *std::find_if(fractions.begin(), fractions.end() - 1, [&](double fraction) {
        return full_seconds * fraction * fraction <= aim_seconds;
    });
    if (seconds > slow_seconds) {
        evidence_ = std::min(evidence_, 0.0) - seconds;
    } else {
        evidence_ = best > fraction_ ? std::max(evidence_, 0.0) + std::max(seconds, 1.0 / 60) : 0;
    }
    if (std::abs(evidence_) < evidence_seconds) return;
    fraction_ = best;
    evidence_ = 0;
}

Vec4 rescale_points(const Vec4& points, Size from, Size to) {
    if (from == to) return points;
    const float x = static_cast<float>(to.width) / static_cast<float>(from.width);
    const float y = static_cast<float>(to.height) / static_cast<float>(from.height);
    return {points[0] * x, points[1] * y, points[2] * x, points[3] * y};
}

}  // namespace fragplay::player
