// The site's rules for the mouse and the keyboard.
#include <algorithm>
#include <cmath>

#include "fragplay/frame.hpp"

namespace fragplay {
namespace {

constexpr int key_count = 256;
constexpr int held_row = 0;
constexpr int pressed_row = key_count;
constexpr int toggled_row = 2 * key_count;
constexpr std::uint8_t on = 255;

bool is_key(int code) { return code > 0 && code < key_count; }

}  // namespace

void Mouse::move(double x, double y, Size canvas) {
    // A whole pixel that was divided into a fraction must not come back as the one before it.
    constexpr double rounding_slack = 1e-6;
    pointer_[0] = static_cast<float>(std::floor(x * canvas.width + rounding_slack));
    pointer_[1] = static_cast<float>(std::floor(canvas.height - y * canvas.height + rounding_slack));
    if (held_) dragged_ = {pointer_[0], pointer_[1]};
}

void Mouse::press(MouseButton button) {
    pressed_ = dragged_ = {pointer_[0], pointer_[1]};
    held_ = clicked_ = true;
    if (button != MouseButton::other) pointer_[button == MouseButton::left ? 2 : 3] = 1;
}

void Mouse::release(MouseButton button) {
    held_ = false;
    if (button != MouseButton::other) pointer_[button == MouseButton::left ? 2 : 3] = 0;
}

void Mouse::deliver(Frame& frame) {
    const auto signed_by = [](bool positive, float value) { return positive ? value : 0 - value; };
    frame.mouse = {dragged_[0], dragged_[1], signed_by(held_, pressed_[0]), signed_by(clicked_, pressed_[1])};
    frame.pointer = pointer_;
    clicked_ = false;
}

void Keyboard::press(int key_code) {
    if (!is_key(key_code) || texels_[held_row + key_code] == on) return;
    texels_[held_row + key_code] = texels_[pressed_row + key_code] = on;
    texels_[toggled_row + key_code] ^= on;
}

void Keyboard::release(int key_code) {
    if (is_key(key_code)) texels_[held_row + key_code] = texels_[pressed_row + key_code] = 0;
}

void Keyboard::deliver(Frame& frame) {
    frame.keys = texels_;
    std::fill_n(texels_.begin() + pressed_row, key_count, 0);
}

}  // namespace fragplay
