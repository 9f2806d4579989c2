// Making cubemaps from pictures. Faces are in OpenGL's order: +X, -X, +Y, -Y, +Z, -Z.
#pragma once

#include <array>
#include <functional>

#include "fragplay/texels.hpp"
#include "media/texel_ops.hpp"

namespace fragplay::media {

inline constexpr int face_count = 6;

/// The direction, not normalised, through the centre of a texel of a face that is `side` texels wide.
std::array<float, 3> cube_direction(int face, int x, int y, int side);

/// Has `write(face, x, y, texel)` fill in each texel.
template <typename Write>
Texels paint_cube(TexelFormat format, int side, Write write) {
    Texels cube = zeroed_texels(checked_layout(format, side, side, face_count, TextureShape::cube));
    for (int face = 0; face < face_count; ++face) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) write(face, x, y, &cube.bytes[texel_offset(cube.layout, x, y, face)]);
        }
    }
    return cube;
}

/// Asks for each face in turn. Throws `Error` unless they are square and alike.
Texels cube_from_faces(const std::function<Texels(int face)>& picture_of);

/// From a cross (4:3 or 3:4), a strip (6:1 or 1:6) or a panorama (2:1). Throws `Error` for any other shape.
Texels cube_from_picture(const Texels& picture);

/// Mirrors the surroundings in y, as the site's `vflip` does.
void flip_cube(Texels& cube);

}  // namespace fragplay::media
