// The shader's picture in the window: fitted, zoomed, and taking the mouse.
#pragma once

#include <memory>
#include <vector>

#include "window/playback/picture.hpp"
#include "window/player.hpp"
#include "window/ui/widgets.hpp"

namespace fragplay::player::ui {

/// Paints a rectangle of the window at once. A software driver does that far faster than it draws two triangles.
void fill(const Rect& area, ImU32 tint, Size framebuffer);

/// The canvas is always the window's size, so that opening a panel disturbs no shader: the picture only shrinks.
class Stage {
public:
    void clear() { placed_.clear(); }
    void compose(Player& player, const Rect& area);
    void paint(Size framebuffer);
    /// The pointer is over the picture, or dragging on it.
    bool has_pointer() const { return has_pointer_; }

private:
    struct Placed {
        std::shared_ptr<const Picture> picture;
        /// What is seen of it, and where all of it would be.
        Rect area;
        Rect whole;
        bool shows_pixels = false;
    };

    void place(const Player& player, std::shared_ptr<const Picture> picture, const Rect& area);
    void zoom(Player& player, const Placed& placed);
    void take_mouse(Player& player, const Placed& placed);
    void send_mouse(Player& player, const Placed& placed);
    void blit(const Placed& placed, Size framebuffer) const;

    std::vector<Placed> placed_;
    /// The point of the picture that is in the middle, as fractions from its top left.
    ImVec2 center_{0.5F, 0.5F};
    bool has_pointer_ = false;
    /// The buttons whose press the shader has seen.
    std::array<bool, 3> held_{};
    /// Which of `placed_` the pointer was over when it last had no button down.
    std::size_t target_ = 0;
    Framebuffer source_;
};

}  // namespace fragplay::player::ui
