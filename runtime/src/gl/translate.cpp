#include "gl/translate.hpp"

#include <fmt/core.h>

#include <map>
#include <spirv_cross/spirv_glsl.hpp>

#include "fragplay/error_code.hpp"
#include "gl/compute_lowering.hpp"
#include "gl/constant_tables.hpp"
#include "gl/llvmpipe_workarounds.hpp"
#include "gl/pass_analysis.hpp"
#include "spirv/spirv_cross_workarounds.hpp"

namespace fragplay::gl {
namespace {

/// Drivers inline every call, and need several kilobytes of memory for each resulting instruction.
constexpr std::size_t max_inlined_instructions = 2'000'000;

/// The translated `main` becomes a function that works on plain variables, so that it suits either entry point.
constexpr std::string_view pass_template = R"({extensions}
vec4 pass_color, pass_coord;
{declarations}
#define main run_pass
#define gl_FragCoord pass_coord
{break_macro}{body}
#undef break
#undef main
#undef gl_FragCoord
vec4 shade(ivec2 pixel) {{
    pass_coord = {coordinate};
    run_pass();
    {epilogue}
    return pass_color;
}}
)";

/// The browser asks for fine derivatives by a hint, which compute shaders ignore.
constexpr std::string_view compute_derivative_declarations = R"(
layout(derivative_group_quadsNV) in;
#define dFdx dFdxFine
#define dFdy dFdyFine
#define fwidth fwidthFine
)";

/// Global variables that the surrounding GLSL declares, by id.
using ExternalNames = std::map<spirv::Id, std::string>;

/// Without the `#version` line.
std::string generate_glsl(spirv::Module module, const ExternalNames& external_names) {
    module.names.clear();  // An author's names may be a vendor's keywords.
    shield_continue_blocks(module);
    spirv_cross::CompilerGLSL compiler(write_module(module));
    const auto declare_externally = [&](spirv::Id variable, const std::string& name) {
        compiler.set_name(variable, name);
        compiler.set_remapped_variable_state(variable, true);
    };
    const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
    for (const spirv_cross::Resource& sampler : resources.sampled_images) {
        compiler.set_name(sampler.id, sampler_name(compiler.get_decoration(sampler.id, spv::DecorationBinding)));
    }
    // A pass that always discards has no output.
    for (const spirv_cross::Resource& output : resources.stage_outputs) declare_externally(output.id, "pass_color");
    for (const auto& [variable, name] : external_names) declare_externally(variable, name);
    spirv_cross::CompilerGLSL::Options options;
    options.version = 410;
    options.enable_420pack_extension = false;
    compiler.set_common_options(options);
    std::string glsl = compiler.compile();
    return glsl.erase(0, glsl.find('\n'));
}

}  // namespace

std::string sampler_name(unsigned channel) { return fmt::format("channel{}", channel); }

TranslatedPass translate(const ProgramSpec& spec, const Driver& driver, Pipeline pipeline) try {
    const glsl::CompiledPass& pass = *spec.pass;
    spirv::Module module = spirv::parse_module(pass.spirv);
    const std::size_t instruction_count = measure_inlined_shape(module).instruction_count;
    if (instruction_count > max_inlined_instructions) {
        throw Error(ErrorCode::gl_build_failed,
                    fmt::format("{} has {} instructions with every call inlined; the GL engine's limit is {}",
                                pass.name, instruction_count, max_inlined_instructions));
    }

    // packHalf2x16 and packSnorm2x16 became core only in 4.20.
    std::string extensions = "#extension GL_ARB_shading_language_packing : enable\n";
    ConstantTables tables = driver.has_compute ? extract_constant_tables(module) : ConstantTables{};
    std::string declarations = tables.declaration;
    ExternalNames external_names = tables.names;
    const bool uses_derivatives = needs_derivatives(module, spec);
    if (uses_derivatives && !driver.has_compute_derivatives) pipeline = Pipeline::fragment;
    if (pipeline == Pipeline::compute && pass.discards) {
        if (const std::optional<spirv::Id> flag = lower_discard(module)) {
            external_names[*flag] = "is_discarded";
            declarations += "bool is_discarded = false;\n";
        } else {
            pipeline = Pipeline::fragment;
        }
    }
    if (pipeline == Pipeline::compute && uses_derivatives) {
        extensions += "#extension GL_NV_compute_shader_derivatives : require\n";
        declarations += compute_derivative_declarations;
    } else if (pipeline == Pipeline::compute) {
        remove_implicit_levels(module);
    }

    bool checks_loop_limit = false;
    std::string_view break_macro;
    if (driver.is_llvmpipe) {
        break_macro = limit_nesting_depth(module, pass.name);
        external_names[hide_zero_divisors(module)] = "opaque_zero";
        declarations += "uniform float opaque_zero;\n";
        checks_loop_limit = contains_instruction(module, [](spv::Op op) { return op == spv::OpLoopMerge; });
    }
    if (checks_loop_limit || !tables.words.empty()) {
        extensions += "#extension GL_ARB_shader_storage_buffer_object : require\n";
    }
    if (checks_loop_limit) {
        declarations.append(loop_limit_check).append("#define discard check_loop_limit(); discard\n");
    }

    const bool is_compute = pipeline == Pipeline::compute;
    const std::string code = fmt::format(
        pass_template, fmt::arg("extensions", extensions), fmt::arg("declarations", declarations),
        fmt::arg("break_macro", break_macro), fmt::arg("body", generate_glsl(std::move(module), external_names)),
        fmt::arg("coordinate", is_compute ? "vec4(vec2(pixel) + 0.5, 0.5, 1.0)" : "gl_FragCoord"),
        fmt::arg("epilogue", checks_loop_limit ? "check_loop_limit();" : ""));
    return {add_entry_point(code, pipeline, pass.discards), checks_loop_limit, std::move(tables.words),
            get_compiler_stack_bytes(instruction_count)};
} catch (const spirv_cross::CompilerError& error) {
    throw Error(ErrorCode::gl_build_failed,
                fmt::format("{} cannot be translated for the GL driver ({})", spec.pass->name, error.what()));
}

}  // namespace fragplay::gl
