#include "project/shadertoy_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <spirv_cross/spirv_glsl.hpp>

#include "glsl/compiled_pass.hpp"
#include "project/dialects/declared_inputs.hpp"
#include "project/dialects/generated_code.hpp"
#include "project/names.hpp"
#include "spirv/spirv_cross_workarounds.hpp"
#include "text/vocabulary.hpp"

namespace fragplay {
namespace {

constexpr const char* uniform_block_name = "fragplay_uniforms";

/// `name` as its author wrote it, unless Shadertoy or a tunable has that name. WebGL reserves the compiler's prefixes.
std::string restore_name(std::string_view name, const std::vector<Tunable>& tunables) {
    name = name.substr(0, name.find('('));
    if (name.starts_with(glsl::renamed_prefix)) name.remove_prefix(std::string_view(glsl::renamed_prefix).size());
    if (name.starts_with(glsl::generated_prefix)) return "fragplay" + std::string(name.substr(name.find('_')));
    const bool is_taken = text::is_keyword(name) || text::is_reserved(name) || text::is_builtin_function(name) ||
                          is_shadertoy_name(name) || name.starts_with("main") || name == "fragColor" ||
                          name == "fragCoord" || name == "outColor" ||
                          std::ranges::count(tunables, name, &Tunable::name) > 0;
    return (is_taken ? "own_" : "") + std::string(name);
}

std::string decompile(const glsl::CompiledPass& pass, const std::vector<Tunable>& tunables) try {
    spirv::Module module = spirv::parse_module(pass.spirv);
    shield_continue_blocks(module);
    spirv_cross::CompilerGLSL compiler(write_module(module));
    const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
    for (std::uint32_t id = 1; id < compiler.get_current_id_bound(); ++id) {
        if (std::ranges::count(resources.uniform_buffers, spirv_cross::TypeID(id),
                               &spirv_cross::Resource::base_type_id) > 0)
            continue;
        if (!compiler.get_name(id).empty()) compiler.set_name(id, restore_name(compiler.get_name(id), tunables));
        for (std::uint32_t member = 0; !compiler.get_member_name(id, member).empty(); ++member)
            compiler.set_member_name(id, member, restore_name(compiler.get_member_name(id, member), {}));
    }
    for (const spirv_cross::Resource& block : resources.uniform_buffers)
        compiler.set_name(block.id, uniform_block_name);
    for (const spirv_cross::Resource& output : resources.stage_outputs) compiler.set_name(output.id, "fragColor");
    for (const spirv_cross::Resource& sampler : resources.sampled_images) {
        const std::uint32_t channel = compiler.get_decoration(sampler.id, spv::DecorationBinding);
        compiler.set_name(sampler.id, fmt::format("iChannel{}", channel));
    }
    spirv_cross::CompilerGLSL::Options options;
    options.version = 300;
    options.es = true;
    options.fragment.default_float_precision = spirv_cross::CompilerGLSL::Options::Highp;
    compiler.set_common_options(options);
    return compiler.compile();
} catch (const spirv_cross::CompilerError& error) {
    throw Error(fmt::format("{} has no translation to GLSL ES 3.00 ({})", pass.name, error.what()));
}

/// `glsl` without the declarations that Shadertoy supplies, and with `mainImage` as its entry point.
std::string remove_interface(std::string_view glsl, const std::string& pass_name) {
    std::string body;
    bool in_uniform_block = false;
    for (const std::string_view line : split(glsl, '\n')) {
        if (line.starts_with("#extension")) {
            throw Error(
                fmt::format("{} needs the extension {}, which Shadertoy lacks", pass_name, split(line, ' ').at(1)));
        }
        const bool is_declaration = line.starts_with("#version") || line.starts_with("precision ") ||
                                    line.starts_with("uniform ") || line.starts_with("layout(");
        in_uniform_block |= line.starts_with("layout(") && !line.ends_with(';');
        if (line == "void main()") {
            body += "void mainImage(out vec4 fragColor, in vec2 fragCoord)\n";
        } else if (!is_declaration && !in_uniform_block &&
                   !(line.empty() && (body.empty() || body.ends_with("\n\n")))) {
            body.append(line) += '\n';
        }
        in_uniform_block &= !line.starts_with('}');
    }
    return body;
}

/// The comments before the first function of the author's code, which have its credits and licence.
std::string get_leading_comments(const Code& code) {
    std::string comments;
    for (const CodeChunk& chunk : code) {
        text::Lexer lexer(chunk.text);
        for (text::Token token; !chunk.file.empty() && (token = lexer.next()).kind != text::TokenKind::end;) {
            if (token.is("{")) return comments;
            if (token.kind == text::TokenKind::comment && token.starts_line) comments += token.text + '\n';
        }
    }
    return comments;
}

/// SPIRV-Cross prints every digit of a float. This is the shortest literal of the same value.
std::optional<std::string> shorten_float(const text::Token& token) {
    const bool is_float = token.kind == text::TokenKind::number && token.text.find('.') != std::string::npos;
    const std::optional<float> value = is_float ? parse_number<float>(token.text) : std::nullopt;
    if (!value) return {};
    const std::string literal = fmt::format("{}", *value);
    return literal.find_first_of(".e") == std::string::npos ? literal + ".0" : literal;
}

/// The value as the `vec4` of a live tunable's slot.
std::string format_tunable_slot(const Tunable& tunable) {
    constexpr const char* padding[] = {"", ", 0, 0", ", 0", ""};
    return fmt::format("vec4({}{})", tunable.name, padding[tunable.components - 1]);
}

}  // namespace

ShadertoyCode::ShadertoyCode(const Shader& shader, std::size_t pass_index)
    : text_(get_leading_comments(shader.project.passes[pass_index].code)) {
    const glsl::CompiledPass& pass = *shader.passes[pass_index];
    std::vector<Tunable> tunables;
    for (const std::string& name : pass.live_tunables) {
        tunables.push_back(*std::ranges::find(shader.tunables, name, &Tunable::name));
        text_ += declare_tunable(tunables.back());
    }
    if (!text_.empty()) text_ += '\n';
    append_body(remove_interface(decompile(pass, tunables), pass.name), tunables);
}

void ShadertoyCode::append_body(std::string_view glsl, const std::vector<Tunable>& tunables) {
    const std::vector<text::Token> tokens = text::tokenize(glsl);
    const auto append_channel = [&](int channel) { references_.push_back({text_.size(), channel}); };
    std::size_t copied = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::optional<int> sampler = number_after("iChannel", tokens[index].text);
        const std::optional<std::string> literal = shorten_float(tokens[index]);
        if (!sampler && !literal && !tokens[index].is(uniform_block_name)) continue;
        text_ += glsl.substr(copied, tokens[index].offset - copied);
        if (literal) {
            text_ += *literal;
            copied = tokens[index].end();
            continue;
        }
        // The tokens of a uniform are: the block, `.`, the member, and for an array `[`, the index and `]`.
        const std::string& member = tokens.at(sampler ? index : index += 2).text;
        const std::optional<int> element = tokens.at(index + 1).is("[") && tokens.at(index + 3).is("]")
                                               ? parse_number<int>(tokens[index + 2].text)
                                               : std::nullopt;
        if (sampler) {
            text_ += "iChannel";
            append_channel(*sampler);
        } else if (member.ends_with("tunables")) {
            text_ += format_tunable_slot(tunables.at(static_cast<std::size_t>(element.value())));
            index += 3;
        } else if (member.starts_with("iChannel")) {
            if (!element) throw Error(fmt::format("the code indexes {} with a variable", member));
            text_ += member + "[";
            append_channel(*element);
            index += 2;
        } else if (member == "fragplayPointer") {
            text_ += "vec4(iMouse.xy, iMouse.z > 0.0, 0)";
        } else {
            text_ += member.ends_with("pixel_offset") ? "vec2(0)" : member;
        }
        copied = tokens[index].end();
    }
    text_ += glsl.substr(copied);
}

std::set<int> ShadertoyCode::get_channels() const {
    std::set<int> channels;
    for (const ChannelReference& reference : references_) channels.insert(reference.channel);
    return channels;
}

std::string ShadertoyCode::format(const std::map<int, int>& new_channels) const {
    std::string code;
    std::size_t copied = 0;
    for (const auto& [offset, channel] : references_) {
        code.append(text_, copied, offset - copied) += std::to_string(new_channels.at(channel));
        copied = offset;
    }
    return code.append(text_, copied);
}

}  // namespace fragplay
