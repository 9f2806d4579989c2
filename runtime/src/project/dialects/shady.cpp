#include <fmt/core.h>

#include <algorithm>

#include "fragplay/presets.hpp"
#include "project/dialects/declared_inputs.hpp"
#include "project/dialects/pass_files.hpp"
#include "project/dialects/single_file.hpp"
#include "project/inputs.hpp"
#include "project/names.hpp"
#include "project/passes.hpp"

namespace fragplay {
namespace {

bool is_mapping(const Directive& directive) { return directive.name == "pragma map"; }

/// `NAME=LOADER:VALUE`
struct Mapping {
    std::string name;
    std::string loader;
    std::string value;
};

Mapping parse_mapping(const Directive& directive) {
    const std::vector<text::Token>& tokens = directive.arguments;
    if (!is_mapping(directive) || tokens.size() < 5 || tokens[0].kind != text::TokenKind::identifier ||
        !tokens[1].is("=") || !tokens[3].is(":")) {
        directive.fail("expected #pragma map NAME=LOADER:VALUE");
    }
    return {tokens[0].text, tokens[2].text, directive.argument_text.substr(tokens[4].offset - tokens[0].offset)};
}

Input mapped_input(const Mapping& mapping, int channel, const Pass& pass, const std::filesystem::path& folder,
                   SourceFiles& files, PassFiles& others) {
    // shady uploads a picture as it is stored, and never filters it.
    constexpr Sampler picture_sampler{Filter::nearest, Wrap::repeat, false};
    const auto& [name, loader, value] = mapping;
    if (loader == "builtin" && value == "Back Buffer") return PassFiles::own_last_frame(channel, pass);
    if (loader == "audio") return file_input(channel, InputKind::music, value, folder, files);
    if (loader == "buffer") {
        const std::size_t semicolon = value.rfind(';');
        const std::optional<Size> size = parse_buffer_size(value.substr(semicolon + 1));
        if (!size) throw Error("a buffer needs its size, as in buffer:file.glsl;512x512");
        return others.input_from(channel, files.find(value.substr(0, semicolon), folder), size);
    }
    if (loader != "builtin" && loader != "image" && loader != "video") {
        throw Error(fmt::format("the loaders are image, video, audio, buffer and builtin, not '{}'", loader));
    }
    Input input = loader == "builtin" ? preset_input(find_preset(value), channel)
                                      : file_input(channel, loader == "image" ? InputKind::texture : InputKind::video,
                                                   value, folder, files);
    input.sampler = picture_sampler;
    return input;
}

}  // namespace

bool is_shady(const ExpandedCode& expanded) {
    if (expanded.directives.empty()) return expanded.has_pragma_use;
    return std::any_of(expanded.directives.begin(), expanded.directives.end(), is_mapping);
}

Project read_shady(const SourceText& source, ExpandedCode expanded, SourceFiles& files) {
    const auto wire = [&](Pass& pass, const std::vector<Directive>& directives, PassFiles& others) {
        const Survey found = survey(pass.code);
        std::vector<Input> reserved;
        for (const Directive& directive : directives) {
            if (const auto channel = number_after("iChannel", parse_mapping(directive).name))
                reserved.push_back({.channel = *channel});
        }
        SamplerChannels channels(found, reserved);
        // shady compiles desktop GLSL, so its shaders mix integers and floats.
        std::string prelude = "#version 330\n";
        for (const Directive& directive : directives) {
            const Mapping mapping = parse_mapping(directive);
            if (channels.assigned().contains(mapping.name)) continue;  // The first of a name counts.
            const int channel = directive.blame([&] { return channels[mapping.name]; });
            bind_channel(pass, directive.blame([&] {
                return mapped_input(mapping, channel, pass, directive.folder, files, others);
            }));
            prelude += channel_alias(mapping.name, channel);
            if (found.needs(mapping.name + "Size"))
                prelude += fmt::format("#define {}Size iChannelResolution[{}]\n", mapping.name, channel);
        }
        prepend(pass.code, prelude);
    };
    return PassFiles(files, wire).read(source, std::move(expanded));
}

}  // namespace fragplay
