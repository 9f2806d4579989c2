// A sheet of 16 x 16 characters. R is coverage, A the signed distance to the outline, and G and B its gradient.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <numbers>
#include <stdexcept>

#include "media/bake/baked.hpp"

namespace fragplay::media {
namespace {

constexpr int cell_side = baked_side / 16;
constexpr float cell_middle = cell_side / 2.0F;
// These give the size and weight that shaders written for the site's font expect.
constexpr float em_texels = 49.5F;
constexpr float baseline = 49.6F;
constexpr float extra_weight = 0.45F;

constexpr std::u32string_view symbols_from_9 = U"♩♪♫♬♭♮♯←↑→↓↔↕↖↗↘↙↺↻★☻";
constexpr std::u32string_view symbols_from_128 = U"αβγδεθλμξπρστφψωΓΔΘΛΠΣΦΨΩ∞ƒ∘∫∂∇√";

/// In texels from a cell's top left.
struct Point {
    float x = 0;
    float y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(float factor) const { return {x * factor, y * factor}; }
    float dot(Point other) const { return x * other.x + y * other.y; }
};

using Contour = std::vector<Point>;
using Outline = std::vector<Contour>;

class Font {
public:
    explicit Font(const std::filesystem::path& path) {
        std::ifstream file(path, std::ios::binary);
        bytes_.assign(std::istreambuf_iterator<char>(file), {});
        if (bytes_.empty() || stbtt_InitFont(&info_, bytes_.data(), 0) == 0) {
            throw std::runtime_error("cannot read the font " + path.string());
        }
    }

    bool has(char32_t character) const { return stbtt_FindGlyphIndex(&info_, static_cast<int>(character)) != 0; }

    /// Centred in its cell, with curves cut into short lines.
    Outline outline(char32_t character) const {
        constexpr int curve_steps = 6;
        const float scale = stbtt_ScaleForMappingEmToPixels(&info_, em_texels);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&info_, static_cast<int>(character), &advance, nullptr);
        const auto place = [&](float x, float y) {
            return Point{cell_middle + (x - static_cast<float>(advance) / 2) * scale, baseline - y * scale};
        };
        stbtt_vertex* vertices = nullptr;
        const int count = stbtt_GetCodepointShape(&info_, static_cast<int>(character), &vertices);
        const std::vector<stbtt_vertex> steps(vertices, vertices + count);
        stbtt_FreeShape(&info_, vertices);

        Outline contours;
        for (const stbtt_vertex& step : steps) {
            if (step.type == STBTT_vmove) contours.emplace_back();
            Contour& contour = contours.back();
            const Point end = place(step.x, step.y);
            if (step.type == STBTT_vcurve) {
                const Point start = contour.back();
                const Point control = place(step.cx, step.cy);
                for (int i = 1; i < curve_steps; ++i) {
                    const float t = static_cast<float>(i) / curve_steps;
                    contour.push_back(start * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + end * (t * t));
                }
            }
            contour.push_back(end);
        }
        return contours;
    }

private:
    std::vector<unsigned char> bytes_;
    stbtt_fontinfo info_{};
};

Contour bar(float left, float right) { return {{left, 14}, {right, 14}, {right, 50}, {left, 50}}; }
Contour arrowhead(float base, float tip) { return {{base, 14}, {tip, 32}, {base, 50}}; }
Contour loudspeaker(float x) { return {{x, 15}, {x + 11, 26}, {x + 19, 26}, {x + 19, 38}, {x + 11, 38}, {x, 49}}; }

/// Part of a circle about the cell's middle row, from the angle `from` to `to`.
Contour arc(float centre_x, float radius, float from, float to) {
    constexpr int steps = 48;
    Contour points;
    for (int i = 0; i <= steps; ++i) {
        const double angle = from + (to - from) * static_cast<double>(i) / steps;
        points.push_back({static_cast<float>(centre_x + radius * std::cos(angle)),
                          static_cast<float>(cell_middle + radius * std::sin(angle))});
    }
    return points;
}

Contour sound_wave(float radius) {
    constexpr float left = std::numbers::pi_v<float>;
    Contour wave = arc(40, radius + 1, left - 0.6F, left + 0.6F);
    const Contour inner = arc(40, radius - 1, left + 0.6F, left - 0.6F);
    wave.insert(wave.end(), inner.begin(), inner.end());
    return wave;
}

/// A player's buttons, which the fonts lack. Empty for other cells.
Outline button(char32_t code) {
    switch (code) {
        case 0: return {bar(9, 12), arrowhead(33, 13.5F), arrowhead(55, 34.5F)};
        case 1: return {arrowhead(31, 11), arrowhead(53, 32.5F)};
        case 2: return {arrowhead(42, 22)};
        case 3: return {arc(cell_middle, 18, 0, 2 * std::numbers::pi_v<float>)};
        case 4: return {bar(14, 50)};
        case 5: return {arrowhead(22, 42)};
        case 6: return {bar(20, 28), bar(36, 44)};
        case 7: return {arrowhead(11, 31.5F), arrowhead(33, 53)};
        case 8: return {arrowhead(9, 29.5F), arrowhead(31, 50.5F), bar(52, 55)};
        case 30: return {loudspeaker(22)};
        case 31: return {loudspeaker(36), sound_wave(13), sound_wave(21), sound_wave(29)};
        default: return {};
    }
}

/// Latin-1, with symbols in place of its control codes.
char32_t character_in_cell(char32_t code) {
    if (code >= 9 && code < 9 + symbols_from_9.size()) return symbols_from_9[code - 9];
    if (code >= 128 && code < 128 + symbols_from_128.size()) return symbols_from_128[code - 128];
    return code == 127 || code == 173 ? U' ' : code;
}

struct Field {
    /// In texels; negative inside.
    float distance = cell_side;
    Point gradient;
};

Field field_at(const Outline& outline, Point point) {
    if (outline.empty()) return {};
    Point away{cell_side, cell_side};
    int winding = 0;
    for (const Contour& contour : outline) {
        Point start = contour.back();
        for (const Point end : contour) {
            const Point along = end - start;
            const Point offset = point - start;
            const float t = std::clamp(offset.dot(along) / std::max(along.dot(along), 1e-9F), 0.0F, 1.0F);
            if (const Point gap = offset - along * t; gap.dot(gap) < away.dot(away)) away = gap;
            const bool crosses_row = (start.y <= point.y) != (end.y <= point.y);
            if (crosses_row && offset.x < along.x * offset.y / along.y) winding += along.y > 0 ? 1 : -1;
            start = end;
        }
    }
    const float distance = std::max(std::sqrt(away.dot(away)), 1e-6F) * (winding == 0 ? 1.0F : -1.0F);
    return {distance - extra_weight, away * (1 / distance)};
}

std::uint8_t level(float value) { return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0F, 1.0F))); }

}  // namespace

std::vector<std::uint8_t> bake_font(const std::filesystem::path& text_font, const std::filesystem::path& symbol_font) {
    const Font text(text_font);
    const Font symbols(symbol_font);
    std::vector<std::uint8_t> sheet(std::size_t{4} * baked_side * baked_side);
    for (char32_t code = 0; code < 256; ++code) {
        const char32_t character = character_in_cell(code);
        Outline outline = button(code);
        // The text font's arrows and notes are narrow; the wide ones fill a cell.
        if (outline.empty()) outline = (code >= U' ' && text.has(character) ? text : symbols).outline(character);
        for (std::size_t y = 0; y < cell_side; ++y) {
            std::uint8_t* texel = &sheet[4 * ((code / 16 * cell_side + y) * baked_side + code % 16 * cell_side)];
            for (int x = 0; x < cell_side; ++x) {
                const Field field = field_at(outline, {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
                *texel++ = level(0.5F - field.distance);
                *texel++ = level(0.5F + 0.5F * field.gradient.x);
                *texel++ = level(0.5F + 0.5F * field.gradient.y);
                *texel++ = level(0.5F + field.distance / cell_side);
            }
        }
    }
    return sheet;
}

}  // namespace fragplay::media
