#include "window/system/keys.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <string_view>

namespace fragplay::player {
namespace {

/// Keys from `first` to `last` have consecutive codes from `code`.
struct KeyRun {
    int first;
    int code;
    int last = first;
};

constexpr std::array<KeyRun, 52> key_runs{{
    {GLFW_KEY_A, 65, GLFW_KEY_Z},
    {GLFW_KEY_0, 48, GLFW_KEY_9},
    {GLFW_KEY_KP_0, 96, GLFW_KEY_KP_9},
    {GLFW_KEY_F1, 112, GLFW_KEY_F24},
    {GLFW_KEY_BACKSPACE, 8},
    {GLFW_KEY_TAB, 9},
    {GLFW_KEY_ENTER, 13},
    {GLFW_KEY_KP_ENTER, 13},
    {GLFW_KEY_LEFT_SHIFT, 16},
    {GLFW_KEY_RIGHT_SHIFT, 16},
    {GLFW_KEY_LEFT_CONTROL, 17},
    {GLFW_KEY_RIGHT_CONTROL, 17},
    {GLFW_KEY_LEFT_ALT, 18},
    {GLFW_KEY_RIGHT_ALT, 18},
    {GLFW_KEY_PAUSE, 19},
    {GLFW_KEY_CAPS_LOCK, 20},
    {GLFW_KEY_ESCAPE, 27},
    {GLFW_KEY_SPACE, 32},
    {GLFW_KEY_PAGE_UP, 33},
    {GLFW_KEY_PAGE_DOWN, 34},
    {GLFW_KEY_END, 35},
    {GLFW_KEY_HOME, 36},
    {GLFW_KEY_LEFT, 37},
    {GLFW_KEY_UP, 38},
    {GLFW_KEY_RIGHT, 39},
    {GLFW_KEY_DOWN, 40},
    {GLFW_KEY_PRINT_SCREEN, 44},
    {GLFW_KEY_INSERT, 45},
    {GLFW_KEY_DELETE, 46},
    {GLFW_KEY_LEFT_SUPER, 91},
    {GLFW_KEY_RIGHT_SUPER, 92},
    {GLFW_KEY_MENU, 93},
    {GLFW_KEY_KP_MULTIPLY, 106},
    {GLFW_KEY_KP_ADD, 107},
    {GLFW_KEY_KP_SUBTRACT, 109},
    {GLFW_KEY_KP_DECIMAL, 110},
    {GLFW_KEY_KP_DIVIDE, 111},
    {GLFW_KEY_NUM_LOCK, 144},
    {GLFW_KEY_SCROLL_LOCK, 145},
    {GLFW_KEY_SEMICOLON, 186},
    {GLFW_KEY_EQUAL, 187},
    {GLFW_KEY_COMMA, 188},
    {GLFW_KEY_MINUS, 189},
    {GLFW_KEY_PERIOD, 190},
    {GLFW_KEY_SLASH, 191},
    {GLFW_KEY_GRAVE_ACCENT, 192},
    {GLFW_KEY_LEFT_BRACKET, 219},
    {GLFW_KEY_BACKSLASH, 220},
    {GLFW_KEY_RIGHT_BRACKET, 221},
    {GLFW_KEY_APOSTROPHE, 222},
    {GLFW_KEY_WORLD_1, 226},
    {GLFW_KEY_KP_EQUAL, 187},
}};

}  // namespace

int layout_key(const event::Key& event) {
    // Browsers keep the top row as digits in every layout.
    const bool printable = event.key > GLFW_KEY_SPACE && event.key <= GLFW_KEY_WORLD_2;
    if (!printable || (event.key >= GLFW_KEY_0 && event.key <= GLFW_KEY_9)) return event.key;
    const char* name = glfwGetKeyName(event.key, event.scancode);
    if (name == nullptr || name[0] == '\0' || name[1] != '\0') return event.key;
    if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + (name[0] - 'a');
    // GLFW's codes for these are their ASCII codes.
    return std::string_view("',-./;=[\\]`").find(name[0]) != std::string_view::npos ? name[0] : event.key;
}

std::optional<int> browser_key_code(int key) {
    for (const KeyRun& run : key_runs) {
        if (key >= run.first && key <= run.last) return run.code + (key - run.first);
    }
    return {};
}

}  // namespace fragplay::player
