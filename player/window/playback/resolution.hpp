// Drawing fewer pixels to keep a heavy shader moving.
#pragma once

#include "fragplay/texels.hpp"

namespace fragplay::player {

/// Picks the largest of a few fractions of the canvas at which frames come quickly enough.
class ResolutionGovernor {
public:
    Size size_for(Size canvas) const;
    /// Takes how long a frame took at the present fraction.
    void observe(double seconds);

private:
    double fraction_ = 1;
    /// Time spent on frames in a row that all called for a change the same way; negative for a lower fraction.
    double evidence_ = 0;
};

/// `iMouse`, or any pair of points, for a canvas of another size.
Vec4 rescale_points(const Vec4& points, Size from, Size to);

}  // namespace fragplay::player
