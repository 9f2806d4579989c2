#include "web/webgl_translator.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <spirv_cross/spirv_glsl.hpp>
#include <utility>

#include "fragplay/log.hpp"
#include "fragplay/strings.hpp"
#include "glsl/uniforms.hpp"
#include "platform/task.hpp"
#include "playback/engine.hpp"
#include "spirv/module.hpp"
#include "spirv/spirv_cross_workarounds.hpp"
#include "text/lexer.hpp"

namespace fragplay::web {
namespace {

void name_uniforms(spirv_cross::Compiler& compiler) {
    using glsl::Uniforms;
    const std::map<std::size_t, const char*> names_by_offset{
        {offsetof(Uniforms, resolution), "iResolution"},
        {offsetof(Uniforms, time), "iTime"},
        {offsetof(Uniforms, mouse), "iMouse"},
        {offsetof(Uniforms, date), "iDate"},
        {offsetof(Uniforms, pointer), "fragplayPointer"},
        {offsetof(Uniforms, time_delta), "iTimeDelta"},
        {offsetof(Uniforms, frame_rate), "iFrameRate"},
        {offsetof(Uniforms, frame), "iFrame"},
        {offsetof(Uniforms, sample_rate), "iSampleRate"},
        {offsetof(Uniforms, sound_time_offset), "iTimeOffset"},
        {offsetof(Uniforms, sound_sample_offset), "iSampleOffset"},
        {offsetof(Uniforms, face_viewport), "unViewport"},
        {offsetof(Uniforms, face_corners), "unCorners"},
        {offsetof(Uniforms, channel_time), "iChannelTime"},
        {offsetof(Uniforms, channel_resolution), "iChannelResolution"},
        {offsetof(Uniforms, tunables), "fragplayTunables"},
        {offsetof(Uniforms, tunable_slopes), "fragplayTunableSlopes"},
    };
    const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
    for (const spirv_cross::Resource& block : resources.uniform_buffers) {
        const spirv_cross::SPIRType& type = compiler.get_type(block.base_type_id);
        for (std::uint32_t member = 0; member < type.member_types.size(); ++member) {
            const auto name = names_by_offset.find(compiler.type_struct_member_offset(type, member));
            if (name != names_by_offset.end()) compiler.set_member_name(block.base_type_id, member, name->second);
        }
    }
    for (const spirv_cross::Resource& sampler : resources.sampled_images) {
        const std::uint32_t channel = compiler.get_decoration(sampler.id, spv::DecorationBinding);
        compiler.set_name(sampler.id, fmt::format("iChannel{}", channel));
    }
}

/// Removes optional whitespace, and the digits that SPIRV-Cross prints beyond a float's precision.
std::string minify_glsl(std::string_view glsl) {
    std::string result;
    bool is_directive = false;
    text::Lexer lexer(glsl);
    for (text::Token token = lexer.next(), previous; token.kind != text::TokenKind::end;
         previous = std::exchange(token, lexer.next())) {
        const auto is_word = [](const text::Token& other) {
            return other.kind == text::TokenKind::identifier || other.kind == text::TokenKind::number;
        };
        if (token.starts_line && (is_directive || token.is("#")) && !result.empty()) {
            result += '\n';
        } else if (token.follows_space && (is_directive || (is_word(token) && is_word(previous)) ||
                                           (!is_word(token) && token.text[0] == result.back()))) {
            result += ' ';
        }
        if (token.starts_line) is_directive = token.is("#");
        const bool is_float = token.kind == text::TokenKind::number && token.text.find('.') != std::string::npos;
        const std::optional<float> value = is_float ? parse_number<float>(token.text) : std::nullopt;
        result += value ? fmt::format("{:#}", *value) : token.text;
    }
    return result;
}

std::string generate_glsl_es(spirv::Module module) {
    shield_continue_blocks(module);
    module.names.clear();  // WebGL reserves the front end's prefixes.
    spirv_cross::CompilerGLSL compiler(write_module(module));
    name_uniforms(compiler);
    compiler.set_enabled_interface_variables(compiler.get_active_interface_variables());

    spirv_cross::CompilerGLSL::Options options;
    options.version = 300;
    options.es = true;
    options.emit_uniform_buffer_as_plain_uniforms = true;
    options.fragment.default_float_precision = spirv_cross::CompilerGLSL::Options::Highp;
    options.fragment.default_int_precision = spirv_cross::CompilerGLSL::Options::Highp;
    compiler.set_common_options(options);

    return minify_glsl(compiler.compile());
}

}  // namespace

std::string translate_for_webgl(const glsl::CompiledPass& pass, const CompileOptions& options) try {
    spirv::Module module = spirv::parse_module(pass.spirv);
    const std::size_t stack_bytes = get_compiler_stack_bytes(pass.spirv.size());
    auto translation =
        platform::start_task([owned = std::move(module)] { return generate_glsl_es(owned); }, stack_bytes);
    platform::wait_for_task(translation, {options.timeout, options.cancel}, "translating " + pass.name);
    return translation.get();
} catch (const spirv_cross::CompilerError& error) {
    log::warning(fmt::format("{} has no GLSL ES 3.00 translation ({}), so the browser will compile its source",
                             pass.name, error.what()));
    return {};
}

}  // namespace fragplay::web
