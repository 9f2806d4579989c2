// The engines draw the same.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "fragplay/load.hpp"
#include "unit/cpu/pictures.hpp"
#include "unit/cpu/random_program.hpp"

namespace fragplay {
namespace {

/// Not a whole number of blocks.
constexpr Size compared_size{37, 21};

class AgainstGl : public EachInstructionSet {
protected:
    /// Drawn once for all instruction sets.
    static const std::vector<Vec4>& expected(const std::string& name, const Pass& pass) {
        static std::map<std::string, std::vector<Vec4>> pictures;
        const auto [known, is_new] = pictures.try_emplace(name);
        if (is_new) known->second = float_picture(open_engine({.kind = EngineKind::gl}), {pass}, compared_size);
        return known->second;
    }
};

/// `RANDOM_PROGRAMS` makes the search longer.
unsigned random_program_count() {
    const char* wanted = std::getenv("RANDOM_PROGRAMS");
    return wanted != nullptr ? std::stoul(wanted) : 16;
}

TEST_P(AgainstGl, RandomProgramsGiveTheSameBits) {
    std::set<Vec4> colors;
    for (unsigned seed = 0; seed < random_program_count(); ++seed) {
        const std::string text = random_program(seed);
        const Pass pass = whole_image(text, {parse_channel(0, "preset:rgba-noise-small")});
        const std::vector<Vec4> picture = float_picture(cpu_, {pass}, compared_size);
        EXPECT_TRUE(picture == expected(text, pass)) << "seed " << seed << text;
        colors.insert(picture.begin(), picture.end());
    }
    EXPECT_GT(colors.size(), 50 * random_program_count());
}

struct Sampling {
    const char* channel;
    const char* lookup;
    /// Of the mean, in levels. llvmpipe weighs bytes in 256ths, rounds mipmaps its own way, and takes a rough
    /// logarithm.
    double tolerance;
};

TEST_P(AgainstGl, SamplersAgree) {
    const std::vector<Sampling> cases{
        {"rgba-noise-small,filter=nearest,wrap=mirror", "texture(iChannel0, v.xy)", 0.01},
        {"rgba-noise-small,filter=linear,wrap=repeat", "texture(iChannel0, v.xy)", 1},
        {"rgba-noise-small,filter=linear,wrap=clamp", "textureOffset(iChannel0, v.xy, ivec2(-3, 2))", 1},
        {"gray-noise-small,filter=linear,wrap=mirror", "textureProj(iChannel0, vec3(v.xy, .5))", 1},
        {"rgba-noise-small", "textureLod(iChannel0, v.xy, p.x * .2)", 2},
        {"rgba-noise-small", "texture(iChannel0, p * p / 600., .5)", 2},
        {"rgba-noise-small", "textureGrad(iChannel0, v.xy, vec2(p.x / 200., 0), vec2(0, .02))", 2},
        {"rgba-noise-small", "texelFetch(iChannel0, ivec2(p) - 2, int(p.x) % 3)", 1},
        {"rgba-noise-3d,filter=linear", "texture(iChannel0, v)", 1},
        {"gray-noise-3d,wrap=clamp", "textureLod(iChannel0, v, p.y * .2)", 2},
        {"sky", "textureLod(iChannel0, v, p.x * .2)", 2},
    };
    for (const auto& [channel, lookup, tolerance] : cases) {
        const Pass pass =
            image(fmt::format("vec3 v = (p.xyx - 15.) * vec3(.0731, .1913, -.0437) + p.yxy * .0113; o = {};", lookup),
                  {parse_channel(0, fmt::format("preset:{}", channel))});
        const std::vector<Vec4> picture = float_picture(cpu_, {pass}, compared_size);
        const std::string name = fmt::format("{} {}", channel, lookup);
        const std::vector<Vec4>& wanted = expected(name, pass);
        double sum = 0;
        for (std::size_t index = 0; index < picture.size(); ++index) {
            for (std::size_t part = 0; part < 4; ++part) {
                const double levels = 255 * std::abs(picture[index][part] - wanted[index][part]);
                ASSERT_LT(levels, 8 * tolerance) << channel << ' ' << lookup << " at " << index;
                sum += levels;
            }
        }
        EXPECT_LT(sum / static_cast<double>(4 * picture.size()), tolerance) << channel << ' ' << lookup;
    }
}

TEST_P(AgainstGl, BuffersAreFilteredAlikeAtEdgesAndInside) {
    Pass buffer = image("o = vec4(p, p.x * p.y, mod(p.x + p.y * 3., 7.));");
    buffer.kind = PassKind::buffer;
    // Quarter-texel weights keep the arithmetic exact. The last two positions are the same for all pixels.
    for (const char* wrap : {"clamp", "repeat"}) {
        for (const char* position :
             {"p + vec2(.25, .75)", "p.yx * 1.25 - 3.", "vec2(7.25, 9.75)", "vec2(.25, 31.75)"}) {
            const std::vector<Pass> passes{
                image(fmt::format("o = texture(iChannel0, ({}) / 32.);", position),
                      {parse_channel(0, fmt::format("buffer:A,filter=linear,wrap={}", wrap))}),
                buffer};
            EXPECT_TRUE(float_picture(cpu_, passes, {32, 32}) ==
                        float_picture(open_engine({.kind = EngineKind::gl}), passes, {32, 32}))
                << wrap << ' ' << position;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Cpu, AgainstGl, instruction_sets, named_after_set);

}  // namespace
}  // namespace fragplay
