#include "fragplay/sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fragplay/error_code.hpp"
#include "fragplay/log.hpp"
#include "fragplay/presets.hpp"
#include "glsl/compiled_pass.hpp"
#include "media/validation.hpp"
#include "platform/file_system.hpp"
#include "project/bindings.hpp"
#include "project/conditionals.hpp"
#include "project/dialects/dialects.hpp"
#include "project/dialects/survey.hpp"
#include "project/inputs.hpp"
#include "project/names.hpp"
#include "project/passes.hpp"

namespace fragplay {
namespace {

namespace fs = std::filesystem;

/// Whether each chunk of `code` is part of an include whose directive is in an inactive branch.
std::vector<bool> find_inactive_includes(const Code& code, const CompileOptions& options) {
    const std::vector<bool> activity = evaluate_conditionals(code, options);
    std::vector<bool> is_inactive;
    auto next_activity = activity.begin();
    // The file of the directive that made the text inactive; null while it is active.
    const std::string* deactivating_file = nullptr;
    for (const CodeChunk& chunk : code) {
        bool is_excluded = deactivating_file != nullptr && chunk.file != *deactivating_file;
        for_each_directive(chunk.text, [&](const Directive& directive, std::string_view) {
            if (!is_conditional_directive(directive.name)) return;
            if (*next_activity++) {
                deactivating_file = nullptr;
                is_excluded = false;
            } else if (deactivating_file == nullptr) {
                deactivating_file = &chunk.file;
            }
        });
        is_inactive.push_back(is_excluded && !chunk.file.empty());
    }
    return is_inactive;
}

/// Replaces each inactive include of `pass` with an `#error` directive.
void remove_inactive_includes(const Project& project, Pass& pass, const CompileOptions& options) {
    std::set<std::string_view> files;
    for (const CodeChunk& chunk : pass.code) {
        if (!chunk.file.empty()) files.insert(chunk.file);
    }
    if (files.size() < 2) return;
    Code code;
    for (const Pass& common : project.passes) {
        if (common.kind == PassKind::common && pass.kind != PassKind::common)
            code.insert(code.end(), common.code.begin(), common.code.end());
    }
    const std::size_t first = code.size();
    code.insert(code.end(), pass.code.begin(), pass.code.end());
    const std::vector<bool> is_inactive = find_inactive_includes(code, options);
    pass.code.clear();
    for (std::size_t index = first; index < code.size(); ++index) {
        if (!is_inactive[index]) {
            pass.code.push_back(std::move(code[index]));
        } else if (index == first || !is_inactive[index - 1]) {
            const std::string name = safe_name(fs::path(code[index].file).filename().string());
            pass.code.push_back(
                generated(fmt::format("#error {} was not copied because this branch was inactive", name)));
        }
    }
}

bool has_glsl_extension(const fs::path& path) {
    constexpr std::string_view library_extensions[] = {".inc", ".glslinc", ".glsli", ".hlsl", ".vs", ".vert"};
    const std::string extension = extension_of(path);
    return (is_code_file(path) && extension != ".txt") || std::ranges::count(library_extensions, extension) > 0;
}

/// Whether `code` reads the size or time of `channel`, or, with `counts_sampler`, names its sampler.
bool names_channel(const Code& code, int channel, bool counts_sampler) {
    const std::string number = std::to_string(channel);
    bool is_named = false;
    bool is_index = false;
    for_each_token(code, [&](const text::Token& token, CodeSpan, const std::string& previous) {
        const bool follows_array = previous == "iChannelResolution" || previous == "iChannelTime";
        is_named |= is_index && (token.kind != text::TokenKind::number || token.is(number));
        is_named |= (follows_array && !token.is("[")) || token.is("iCh" + number);
        is_named |= counts_sampler && token.is("iChannel" + number);
        is_index = follows_array;
    });
    return is_named;
}

bool has_local_media(const Input& input) {
    return std::ranges::count(input.media, MediaOrigin::file, &MediaRef::origin) > 0;
}

class SharingFilter {
public:
    SharingFilter(Project project, const LoadOptions& load_options, const CompileOptions& compile_options)
        : project_(std::move(project)), compile_options_(compile_options) {
        for (const ChannelBinding& binding : get_all_bindings(load_options)) {
            if (binding.spec == no_input_spec) continue;
            for (const MediaRef& media : parse_channel(binding.channel, binding.spec).media)
                requested_media_.insert(media.location);
        }
    }

    Project run() {
        for (Pass& pass : project_.passes) remove_inactive_includes(project_, pass, compile_options_);
        check_code_files();
        const std::set<std::string> used_media = find_used_media();
        for (Pass& pass : project_.passes) {
            for (Input& input : std::exchange(pass.inputs, {})) {
                if (!has_local_media(input) || used_media.contains(input.media[0].location)) {
                    check_media_files(input);
                    pass.inputs.push_back(std::move(input));
                } else if (std::optional<Input> replacement = replace_unused_input(pass, std::move(input))) {
                    pass.inputs.push_back(std::move(*replacement));
                }
            }
        }
        return std::move(project_);
    }

private:
    /// Null if the project does not compile.
    const Shader* get_shader() {
        if (!std::exchange(is_compile_attempted_, true)) {
            try {
                shader_ = compile(project_, compile_options_);
            } catch (const CompileError& error) {
                log::debug(error.what());
            }
        }
        return shader_ ? &*shader_ : nullptr;
    }

    void require_internal(const fs::path& file) const {
        const fs::path real = real_path(file);
        if (std::ranges::count(project_.external_files, real) == 0) return;
        throw Error(
            ErrorCode::read_not_allowed,
            fmt::format("cannot copy {}: it is hidden, or outside the shader's directory and workspace", file.string()),
            real.parent_path().string());
    }

    void check_code_files() {
        std::map<std::string, std::string> texts;
        for (const Pass& pass : project_.passes) {
            for (const CodeChunk& chunk : pass.code) {
                if (std::error_code missing; fs::is_regular_file(chunk.file, missing)) texts[chunk.file] += chunk.text;
            }
        }
        for (const auto& [file, text] : texts) {
            require_internal(file);
            if (has_glsl_extension(platform::get_final_path(real_path(file))) || has_entry_point(text) ||
                get_shader() != nullptr)
                continue;
            throw Error(
                fmt::format("cannot copy {}: it has no GLSL file extension, and the shader does not compile", file));
        }
    }

    bool is_used(std::size_t pass_index, const Input& input) {
        const Pass& pass = project_.passes[pass_index];
        if (pass.kind == PassKind::common) return false;
        // Music is audible even if no code reads it.
        if (input.kind == InputKind::music || requested_media_.contains(input.media[0].location)) return true;
        const Shader* shader = get_shader();
        if (shader != nullptr && shader->passes[pass_index]->channels_read[input.channel]) return true;
        return std::ranges::any_of(project_.passes, [&](const Pass& other) {
            return (&other == &pass || other.kind == PassKind::common) &&
                   names_channel(other.code, input.channel, shader == nullptr);
        });
    }

    /// The location of the first file of each input that has local media and that some pass uses.
    std::set<std::string> find_used_media() {
        std::set<std::string> used_media;
        for (std::size_t index = 0; index < project_.passes.size(); ++index) {
            for (const Input& input : project_.passes[index].inputs) {
                if (has_local_media(input) && is_used(index, input)) used_media.insert(input.media[0].location);
            }
        }
        return used_media;
    }

    void check_media_files(const Input& input) {
        for (const MediaRef& media : input.media) {
            if (media.origin != MediaOrigin::file || !checked_media_.insert(media.location).second) continue;
            if (!requested_media_.contains(media.location)) require_internal(media.location);
            try {
                media::validate_file(input.kind, media.location, {});
            } catch (const Error& cause) {
                throw Error(fmt::format("cannot copy {}: {}", media.location, cause.what()), cause);
            }
        }
    }

    static std::optional<Input> replace_unused_input(const Pass& pass, Input input) {
        if (!input.site_path.empty()) {
            input.media = {site_media(std::exchange(input.site_path, {}))};
            return input;
        }
        log::info(fmt::format("{} is not copied: {} does not read iChannel{}", short_name(input.media[0]), pass.name,
                              input.channel));
        // A function that is never called may still need the sampler's type.
        const TextureShape shape = shape_of(input.kind);
        if (shape == TextureShape::flat) return {};
        return preset_input(find_preset(shape == TextureShape::cube ? "sky" : "rgba-noise-3d"), input.channel);
    }

    Project project_;
    const CompileOptions& compile_options_;
    std::set<std::string> requested_media_;
    std::set<std::string> checked_media_;
    std::optional<Shader> shader_;
    bool is_compile_attempted_ = false;
};

}  // namespace

Project make_shareable(Project project, const LoadOptions& load_options, const CompileOptions& compile_options) {
    return SharingFilter(std::move(project), load_options, compile_options).run();
}

}  // namespace fragplay
