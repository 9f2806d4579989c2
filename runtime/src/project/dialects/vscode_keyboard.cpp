#include "project/dialects/vscode_keyboard.hpp"

#include <fmt/core.h>

#include "fragplay/error.hpp"
#include "project/dialects/declared_inputs.hpp"
#include "project/inputs.hpp"
#include "project/limits.hpp"
#include "project/names.hpp"
#include "project/passes.hpp"

namespace fragplay {
namespace {

/// By the texture's row.
constexpr const char* key_functions[] = {"isKeyDown", "isKeyPressed", "isKeyToggled", "isKeyReleased"};

// clang-format off
constexpr std::pair<std::string_view, int> named_keys[] = {
    {"Backspace", 8}, {"Tab", 9}, {"Enter", 13}, {"Shift", 16}, {"Ctrl", 17}, {"Alt", 18}, {"Pause", 19}, {"Caps", 20},
    {"Escape", 27}, {"Space", 32}, {"PageUp", 33}, {"PageDown", 34}, {"End", 35}, {"Home", 36}, {"LeftArrow", 37},
    {"UpArrow", 38}, {"RightArrow", 39}, {"DownArrow", 40}, {"Insert", 45}, {"Delete", 46}, {"LeftWindow", 91},
    {"RightWindows", 92}, {"Select", 93}, {"NumpadMultiply", 106}, {"NumpadAdd", 107}, {"NumpadSubtract", 109},
    {"NumpadPeriod", 110}, {"NumpadDivide", 111}, {"NumLock", 144}, {"ScrollLock", 145}, {"SemiColon", 186},
    {"Equal", 187}, {"Comma", 188}, {"Dash", 189}, {"Period", 190}, {"ForwardSlash", 191}, {"GraveAccent", 192},
    {"OpenBracket", 219}, {"BackSlash", 220}, {"CloseBraket", 221}, {"SingleQuote", 222}};
// clang-format on

std::optional<int> key_code(std::string_view word) {
    constexpr std::string_view prefix = "Key_";
    if (!word.starts_with(prefix)) return {};
    const std::string_view key = word.substr(prefix.size());
    if (key.size() == 1 && ((key[0] >= 'A' && key[0] <= 'Z') || (key[0] >= '0' && key[0] <= '9'))) return key[0];
    if (const auto digit = number_after("Numpad", key); digit && *digit <= 9) return 96 + *digit;
    if (const auto number = number_after("F", key); number && *number >= 1 && *number <= 12) return 111 + *number;
    for (const auto& [name, code] : named_keys) {
        if (name == key) return code;
    }
    return {};
}

/// The site's three rows, and above them the keys that were down in the last frame and are up now.
Pass four_row_keyboard(int buffer) {
    Pass pass = make_pass({PassKind::buffer, buffer}, {generated(R"(void mainImage(out vec4 color, in vec2 coord) {
    ivec2 key = ivec2(coord), held = ivec2(coord.x, 0);
    float released = texelFetch(iChannel1, held, 0).r * (1.0 - texelFetch(iChannel0, held, 0).r);
    color = vec4(key.y < 3 ? texelFetch(iChannel0, key, 0).r : released, 0, 0, 1);
}
)")});
    pass.fixed_size = {256, 4};
    pass.inputs = {make_input(0, InputKind::keyboard), buffer_input(1, buffer)};
    return pass;
}

}  // namespace

void supply_keyboard_helpers(Project& project) {
    const int spare_buffer = count_passes(project, PassKind::buffer);
    bool uses_spare_buffer = false;
    for (Pass& pass : project.passes) {
        const Survey found = survey(pass.code);
        std::string helpers;
        for (std::size_t row = 0; row < std::size(key_functions); ++row) {
            if (!found.words.contains(key_functions[row])) continue;
            helpers += fmt::format("bool {}(int key) {{ return texelFetch(iKeyboard, ivec2(key, {}), 0).r > 0.0; }}\n",
                                   key_functions[row], row);
        }
        if (!helpers.empty() || found.words.contains("iKeyboard")) {
            const int channel = SamplerChannels(found, pass.inputs)["iKeyboard"];
            const bool needs_four_rows = found.words.contains("isKeyReleased") || found.words.contains("iKeyboard");
            pass.inputs.push_back(needs_four_rows ? buffer_input(channel, spare_buffer)
                                                  : make_input(channel, InputKind::keyboard));
            pass.inputs.back().sampler.filter = Filter::nearest;
            uses_spare_buffer |= needs_four_rows;
            helpers.insert(0, channel_alias("iKeyboard", channel));
        }
        for (const std::string& word : found.words) {
            const std::optional<int> code = key_code(word);
            if (code && found.needs(word)) helpers += fmt::format("const int {} = {};\n", word, *code);
        }
        prepend(pass.code, helpers);
    }
    if (!uses_spare_buffer) return;
    if (spare_buffer >= limits::buffers)
        throw Error(fmt::format("with #iKeyboard, this shader is over the limit of {} buffers", limits::buffers));
    project.passes.insert(project.passes.begin(), four_row_keyboard(spare_buffer));
}

}  // namespace fragplay
