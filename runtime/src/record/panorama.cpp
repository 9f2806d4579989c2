#include "record/panorama.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fragplay::recorder {
namespace {

/// A place on one face; `a` and `b` run from -1 to 1.
struct FacePoint {
    int face = 0;
    float a = 0;
    float b = 0;
};

/// OpenGL 4.1, table 3.17.
FacePoint face_point(float x, float y, float z) {
    const float major = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (major == std::abs(x)) return {x > 0 ? 0 : 1, -z / x, -y / major};
    if (major == std::abs(y)) return {y > 0 ? 2 : 3, x / major, z / y};
    return {z > 0 ? 4 : 5, x / z, -y / major};
}

Vec4 sample_bilinear(const Texels& cube, FacePoint point) {
    const int side = cube.layout.size.width;
    const Vec4* face = reinterpret_cast<const Vec4*>(cube.bytes.data()) + std::ptrdiff_t{point.face} * side * side;
    const auto last = static_cast<float>(side - 1);
    const auto position = [&](float along) { return std::clamp((along * (last + 1) + last) / 2, 0.0F, last); };
    const float u = position(point.a);
    const float v = position(point.b);
    const int left = std::min(static_cast<int>(u), side - 2);
    const int bottom = std::min(static_cast<int>(v), side - 2);
    const Vec4* corner = face + std::ptrdiff_t{bottom} * side + left;
    const auto mix = [](float from, float to, float share) { return from + (to - from) * share; };
    const float right_share = u - static_cast<float>(left);
    Vec4 color{};
    for (std::size_t c = 0; c < color.size(); ++c) {
        color[c] = mix(mix(corner[0][c], corner[1][c], right_share),
                       mix(corner[side][c], corner[side + 1][c], right_share), v - static_cast<float>(bottom));
    }
    return color;
}

/// The angle at the middle of a row or column, from the middle of the picture.
float angle(int index, int count) {
    return (static_cast<float>(index) - static_cast<float>(count - 1) / 2) * std::numbers::pi_v<float> /
           panorama_size.height;
}

}  // namespace

Texels panorama(const Texels& cube) {
    const auto [width, height] = panorama_size;
    std::vector<std::array<float, 2>> headings(width);
    for (int x = 0; x < width; ++x) headings[x] = {std::sin(angle(x, width)), -std::cos(angle(x, width))};

    Texels picture{{.format = TexelFormat::rgba32f, .size = panorama_size}};
    picture.bytes.resize(picture.layout.bytes());
    auto* texel = reinterpret_cast<Vec4*>(picture.bytes.data());
    for (int y = 0; y < height; ++y) {
        const float rise = std::tan(angle(y, height));
        for (const auto& [x, z] : headings) *texel++ = sample_bilinear(cube, face_point(x, rise, z));
    }
    return picture;
}

}  // namespace fragplay::recorder
