#include <fmt/core.h>

#include <algorithm>

#include "project/dialects/declared_inputs.hpp"
#include "project/dialects/single_file.hpp"
#include "project/inputs.hpp"
#include "project/passes.hpp"

namespace fragplay {

namespace embedded {
std::string_view twigl_helpers();
}

namespace {

using Words = std::initializer_list<std::string_view>;

const Words last_frame_names = {"b", "b0", "backbuffer", "backbuffer0"};
const Words second_target_names = {"b1", "backbuffer1"};

template <typename Test>
bool any_of(Words words, Test test) {
    return std::any_of(words.begin(), words.end(), test);
}

/// The geekest mode's statements, with no `main` around them.
bool is_bare(const Survey& survey) {
    return !survey.defines_functions && !survey.words.contains("mainImage") &&
           any_of({"o", "o0", "FC", "gl_FragColor"},
                  [&](std::string_view name) { return survey.words.contains(name); });
}

/// The helpers that `wanted` names, and those that they use. The file has a blank line after each, the name of each
/// alone on its first line, and each after those that it uses.
std::string helpers(const Survey& survey, const std::function<bool(std::string_view)>& is_wanted) {
    const std::string_view all = embedded::twigl_helpers();
    std::string text;
    Survey::Names used;
    for (std::size_t end = all.size(), start = 0; (start = all.rfind("\n\n// ", end - 1)) != std::string_view::npos;
         end = start) {
        const std::string_view helper = all.substr(start + 2, end - start - 1);
        const std::string_view name = helper.substr(3, helper.find('\n') - 3);
        if (!is_wanted(name) && !(used.contains(name) && !survey.own_names.contains(name))) continue;
        text.insert(0, helper);
        used.merge(fragplay::survey({{.text = std::string(helper)}}).words);
    }
    return text;
}

/// Writes out what the shorter modes leave unsaid, which makes a shader of the geek mode.
void spell_out(Code& code, const Survey& survey) {
    const bool bare = is_bare(survey);
    // What bare statements declare is local, and may hide a name of twigl's only from there on.
    const auto needs = [&](std::string_view name) {
        return bare ? survey.words.contains(name) : survey.needs(name) && !survey.declares_input(name);
    };
    std::string prelude;
    for (const auto& [type, name] :
         {std::pair{"vec2", "r"}, {"vec2", "m"}, {"float", "t"}, {"float", "f"}, {"float", "s"}}) {
        if (needs(name) && !survey.declares_uniforms) prelude += fmt::format("uniform {} {};\n", type, name);
    }
    for (const char* name : {"b", "b0", "b1"}) {
        if (needs(name) && survey.sampled.contains(name)) prelude += fmt::format("uniform sampler2D {};\n", name);
    }
    if (survey.needs("FC")) prelude += "#define FC gl_FragCoord\n";
    if (!survey.declares_output && !survey.words.contains("gl_FragColor")) {
        const std::vector<std::string_view> outputs_by_mode[] = {
            {"o0", "o1"}, {"outColor0", "outColor1"}, {"outColor"}, {"o"}};
        for (const std::vector<std::string_view>& names : outputs_by_mode) {
            if (!needs(names[0])) continue;
            for (const std::string_view name : names) prelude += fmt::format("out vec4 {};\n", name);
            break;
        }
    }
    prelude += helpers(survey, [&](std::string_view name) { return survey.needs(name); });
    if (bare) {
        prelude += "void main() {\n";
        code.push_back(generated("}\n"));
    }
    prepend(code, prelude);
}

/// The code with one of its two outputs made an ordinary variable.
Code without_output(const Code& code, char last_digit) {
    std::vector<CodeEdit> edits;
    std::optional<CodeSpan> statement_start;
    bool is_output = false;
    for_each_token(code, [&](const text::Token& token, CodeSpan span, const std::string& previous) {
        if (token.is("layout") || (token.is("out") && previous != ")")) statement_start = span;
        is_output |= token.is("out");
        const bool is_dropped =
            token.is(std::string("o") + last_digit) || token.is(std::string("outColor") + last_digit);
        if (is_output && is_dropped && statement_start && statement_start->chunk == span.chunk) {
            edits.push_back({{span.chunk, statement_start->start, span.start}, "vec4 "});
        }
        if (token.is(";") || token.is("{")) is_output = false;
    });
    return edited(code, std::move(edits));
}

/// A pass has one target, so the code runs twice. Buffer A holds on to the second target's last frame, because
/// Buffer B has replaced that by the time that Image runs.
Project with_two_targets(Pass image, std::optional<int> second_channel) {
    if (!second_channel) {
        image.code = without_output(image.code, '1');
        return {.passes = {std::move(image)}};
    }
    Pass keeper = make_pass(
        {PassKind::buffer, 0},
        {generated(
            "void mainImage(out vec4 color, in vec2 coord) { color = texelFetch(iChannel0, ivec2(coord), 0); }\n")});
    keeper.inputs = {buffer_input(0, 1)};
    image.inputs.push_back(buffer_input(*second_channel, 0));
    Pass second = make_pass({PassKind::buffer, 1}, without_output(image.code, '0'));
    second.inputs = image.inputs;
    image.code = without_output(image.code, '1');
    return {.passes = {std::move(keeper), std::move(second), std::move(image)}};
}

}  // namespace

void remove_hashtag(Code& code) {
    constexpr std::string_view hashtag = "#つぶやきGLSL";
    if (code.size() != 1 || code[0].text.find(hashtag) == std::string::npos) return;
    std::vector<CodeEdit> edits;
    for_each_token(code, [&](const text::Token& token, CodeSpan span, const std::string&) {
        if (code[0].text.compare(token.offset, hashtag.size(), hashtag) == 0)
            edits.push_back({{0, span.start, span.start + hashtag.size()}, std::string(hashtag.size(), ' ')});
    });
    code = edited(code, std::move(edits));
}

bool is_twigl(const Survey& survey) {
    if (!survey.starts_at_main) return is_bare(survey);
    const auto declares = [&](std::string_view name) { return survey.declares_input(name); };
    const auto mentions = [&](std::string_view name) { return survey.words.contains(name); };
    if (!survey.declares_uniforms) {
        return !any_of({"iResolution", "iTime", "iGlobalTime", "mainImage"}, mentions) &&
               any_of({"r", "t", "m", "f", "s", "b", "o", "o0", "FC", "outColor"},
                      [&](std::string_view name) { return survey.needs(name); });
    }
    // The classic mode is GLSL Sandbox's, but for these.
    const bool is_classic =
        any_of({"resolution", "time", "mouse", "backbuffer"}, declares) && any_of({"outColor", "outColor0"}, mentions);
    return is_classic || any_of({"r", "t", "m", "f", "b", "b0", "b1", "frame", "sound", "backbuffer0"}, declares);
}

Project read_twigl(Code code, const Survey& as_written) {
    spell_out(code, as_written);
    const Survey spelled_out = survey(code);
    SamplerChannels channels(spelled_out, {});
    Pass image = make_pass({}, feed_declared_inputs(code, spelled_out, channels));
    std::optional<int> second_channel;
    for (const auto& [sampler, channel] : channels.assigned()) {
        const auto is_sampler = [&name = sampler](std::string_view word) { return word == name; };
        if (any_of(last_frame_names, is_sampler)) image.inputs.push_back(make_input(channel, InputKind::self));
        if (any_of(second_target_names, is_sampler)) second_channel = channel;
    }
    const bool has_two_targets = spelled_out.own_names.contains("o1") || spelled_out.own_names.contains("outColor1");
    return has_two_targets ? with_two_targets(std::move(image), second_channel) : Project{.passes = {std::move(image)}};
}

}  // namespace fragplay
