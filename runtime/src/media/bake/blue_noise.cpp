// The void-filling half of Ulichney's void-and-cluster method (1993): each texel in turn goes to the emptiest place,
// and its turn is its level. Whole numbers keep the result the same everywhere.
#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

#include "media/bake/baked.hpp"
#include "media/hash.hpp"

namespace fragplay::media {
namespace {

constexpr int side = baked_side;
constexpr int tile_side = 8;
constexpr int reach = 7;
constexpr double sigma = 1.8;

/// How crowded each place on a torus is by the texels placed so far.
class Crowding {
public:
    /// The least crowded free place of a tile, and how crowded it is.
    using Void = std::pair<std::uint32_t, int>;
    static constexpr std::uint32_t taken = 1U << 31U;

    Crowding() : amounts_(std::size_t{side} * side) {
        // A little noise breaks ties, which would otherwise grow into a lattice.
        for (std::uint32_t i = 0; i < amounts_.size(); ++i) amounts_[i] = random_at(0, i) % 4096;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const double weight = std::exp(-(x * x + y * y) / (2 * sigma * sigma));
                kernel_[y + reach][x + reach] = static_cast<std::uint32_t>(std::lround(weight * (1 << 20)));
            }
        }
    }

    Void emptiest_near(int place) const {
        const int corner = place / side / tile_side * tile_side * side + place % side / tile_side * tile_side;
        Void best{taken, corner};
        for (int row = corner; row < corner + tile_side * side; row += side) {
            for (int i = row; i < row + tile_side; ++i) best = amounts_[i] < best.first ? Void{amounts_[i], i} : best;
        }
        return best;
    }

    bool still_holds(const Void& found) const { return amounts_[found.second] == found.first; }

    void take(int place) {
        amounts_[place] += taken;
        for (int y = 0; y <= 2 * reach; ++y) {
            std::uint32_t* row = &amounts_[((place / side + y - reach) & (side - 1)) * std::size_t{side}];
            for (int x = 0; x <= 2 * reach; ++x) row[(place + x - reach) & (side - 1)] += kernel_[y][x];
        }
    }

private:
    std::vector<std::uint32_t> amounts_;
    std::array<std::array<std::uint32_t, 2 * reach + 1>, 2 * reach + 1> kernel_{};
};

}  // namespace

std::vector<std::uint8_t> bake_blue_noise() {
    Crowding crowding;
    // Crowding only grows, so an entry that is out of date is too low, and can be mended when it comes to the top.
    std::priority_queue<Crowding::Void, std::vector<Crowding::Void>, std::greater<>> voids;
    for (int y = 0; y < side; y += tile_side) {
        for (int x = 0; x < side; x += tile_side) voids.push(crowding.emptiest_near(y * side + x));
    }
    std::vector<std::uint8_t> levels(std::size_t{side} * side);
    for (std::size_t turn = 0; turn < levels.size();) {
        const Crowding::Void emptiest = voids.top();
        voids.pop();
        if (crowding.still_holds(emptiest)) {
            crowding.take(emptiest.second);
            levels[emptiest.second] = static_cast<std::uint8_t>(turn++ * 256 / levels.size());
        }
        voids.push(crowding.emptiest_near(emptiest.second));
    }
    return levels;
}

}  // namespace fragplay::media
