#include <fmt/core.h>

#include <algorithm>

#include "fragplay/log.hpp"
#include "project/dialects/declared_inputs.hpp"
#include "project/dialects/pass_files.hpp"
#include "project/dialects/single_file.hpp"
#include "project/dialects/vscode_keyboard.hpp"
#include "project/dialects/vscode_uniform.hpp"
#include "project/inputs.hpp"
#include "project/names.hpp"
#include "project/passes.hpp"

namespace fragplay {
namespace {

/// What the `#iChannelN` lines say of one channel.
struct ChannelSettings {
    const Directive* source = nullptr;
    bool has_mipmaps = false;
    bool magnifies_nearest = false;
    bool is_cube = false;
    Wrap wrap = Wrap::repeat;

    /// A sampler has one filter, and the one for magnifying shows the most.
    Filter filter() const {
        return magnifies_nearest ? Filter::nearest : has_mipmaps ? Filter::mipmap : Filter::linear;
    }
};

/// `#iChannelN::Setting "value"`
void read_setting(const Directive& directive, ChannelSettings& settings) {
    const std::vector<text::Token>& tokens = directive.arguments;
    if (tokens.size() < 4 || !tokens[1].is(":"))
        directive.fail(fmt::format("expected #{}::Setting \"value\"", directive.name));
    const std::string& setting = tokens[2].text;
    const auto choose = [&](std::initializer_list<std::string_view> values) {
        const auto chosen = std::find(values.begin(), values.end(), unquoted(tokens[3].text));
        if (chosen != values.end()) return chosen - values.begin();
        std::string list;
        for (const std::string_view value : values) list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", value);
        directive.fail(fmt::format("{} is one of {}", setting, list));
    };
    if (setting == "MinFilter") {
        settings.has_mipmaps = choose({"Nearest", "Linear", "NearestMipMapNearest", "NearestMipMapLinear",
                                       "LinearMipMapNearest", "LinearMipMapLinear"}) >= 2;
    } else if (setting == "MagFilter") {
        settings.magnifies_nearest = choose({"Nearest", "Linear"}) == 0;
    } else if (setting == "WrapMode") {
        settings.wrap = static_cast<Wrap>(choose({"Clamp", "Repeat", "Mirror"}));
    } else if (setting == "Type") {
        settings.is_cube = choose({"Texture2D", "CubeMap"}) == 1;
    } else {
        directive.fail(
            fmt::format("a channel's settings are MinFilter, MagFilter, WrapMode and Type, not {}", setting));
    }
}

class VscodeReader {
public:
    explicit VscodeReader(SourceFiles& files) : files_(files) {}

    Project read(const SourceText& source, ExpandedCode expanded) {
        Project project =
            PassFiles(files_, std::bind_front(&VscodeReader::wire, this)).read(source, std::move(expanded));
        for (Pass& pass : project.passes) {
            const Survey found = survey(pass.code);
            SamplerChannels channels(found, pass.inputs);
            pass.code = feed_declared_inputs(pass.code, found, channels);
            supply_vscode_inputs(pass.code, found);
            Code declarations;
            for (const CustomUniform& uniform : uniforms_) {
                if (pass.kind == PassKind::image || found.words.contains(uniform.name))
                    declarations.push_back(uniform.declaration);
            }
            pass.code.insert(pass.code.begin(), declarations.begin(), declarations.end());
            if (found.needs("SHADER_TOY")) prepend(pass.code, "#define SHADER_TOY\n");
        }
        if (has_keyboard_) supply_keyboard_helpers(project);
        return project;
    }

private:
    void wire(Pass& pass, const std::vector<Directive>& directives, PassFiles& others) {
        std::map<int, ChannelSettings> channels;
        for (const Directive& directive : directives) {
            const std::optional<int> channel = number_after("iChannel", directive.name);
            if (!channel) {
                read_other(directive);
            } else if (*channel >= max_channel_count) {
                directive.fail(fmt::format("channels are numbered from 0 to {}", max_channel_count - 1));
            } else if (directive.arguments.empty()) {
                directive.fail(fmt::format("#{} needs the name of a file, in quotes", directive.name));
            } else if (directive.arguments[0].is(":")) {
                read_setting(directive, channels[*channel]);
            } else {
                channels[*channel].source = &directive;
            }
        }
        // The order of the directives decides that of the passes.
        for (const Directive& directive : directives) {
            const auto channel = channels.find(number_after("iChannel", directive.name).value_or(-1));
            if (channel == channels.end() || channel->second.source != &directive) continue;
            if (pass.kind == PassKind::image && files_.options().channels.contains(channel->first)) continue;
            std::optional<Input> input =
                directive.blame([&] { return read_source(channel->first, channel->second, pass, others); });
            if (!input) continue;
            input->sampler.filter = channel->second.filter();
            input->sampler.wrap = channel->second.wrap;
            bind_channel(pass, std::move(*input));
        }
    }

    std::optional<Input> read_source(int channel, const ChannelSettings& settings, const Pass& pass,
                                     PassFiles& others) {
        const Directive& directive = *settings.source;
        const text::Token& first = directive.arguments[0];
        // Older files leave out the quotes, so that the `//` of a scheme looks like a comment.
        std::string name = first.kind == text::TokenKind::string ? unquoted(first.text) : directive.rest_of_line;
        for (const std::string_view scheme : {"file://", "buf://", "glsl://"}) {
            if (name.starts_with(scheme)) name.erase(0, scheme.size());
        }
        if (name == "self") return PassFiles::own_last_frame(channel, pass);
        std::optional<InputKind> kind = settings.is_cube ? InputKind::cubemap : kind_of_file(name);
        const bool is_url = name.find("://") != std::string::npos;
        // Code for both the site and the extension hides its directives from the site under `#if`.
        if (directive.is_conditional && !is_url && kind != InputKind::cubemap &&
            !files_.try_find(name, directive.folder)) {
            log::warning(fmt::format("{}:{}: {} is missing or may not be read, so iChannel{} is unbound",
                                     directive.location.file, directive.location.line, name, channel));
            return {};
        }
        if (!kind && is_url) kind = InputKind::texture;
        if (!kind) return others.input_from(channel, files_.find(name, directive.folder));
        Input input = file_input(channel, *kind, name, directive.folder, files_);
        if (extension_of(name) == ".dds") input.sampler.vflip = false;
        return input;
    }

    void read_other(const Directive& directive) {
        if (directive.name == "iUniform") {
            CustomUniform uniform = parse_custom_uniform(directive);
            if (uniform_names_.insert(uniform.name).second) uniforms_.push_back(std::move(uniform));
        } else if (directive.name == "iKeyboard") {
            has_keyboard_ = true;
        } else if (directive.name == "iVertex" && unquoted(directive.argument_text) != "default") {
            directive.fail("fragplay runs no vertex shaders");
        } else if (directive.name == "iFirstPersonControls") {
            log::warning(fmt::format("{}: fragplay has no fly camera, so iViewMatrix stays as it starts",
                                     directive.location.file));
        }
    }

    SourceFiles& files_;
    std::vector<CustomUniform> uniforms_;
    std::set<std::string> uniform_names_;
    bool has_keyboard_ = false;
};

}  // namespace

Project read_vscode(const SourceText& source, ExpandedCode expanded, SourceFiles& files) {
    return VscodeReader(files).read(source, std::move(expanded));
}

void supply_vscode_inputs(Code& code, const Survey& survey) {
    const auto is_undeclared = [&](std::string_view name) {
        return survey.needs(name) && !survey.declares_input(name);
    };
    if (is_undeclared("iMouseButton")) prepend(code, "vec4 iMouseButton = vec4(fragplayPointer.zw, 0, 0);\n");
    if (is_undeclared("iViewMatrix")) prepend(code, "const mat4 iViewMatrix = mat4(1);\n");
}

}  // namespace fragplay
