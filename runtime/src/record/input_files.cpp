#include "record/input_files.hpp"

#include <fmt/core.h>

#include "fragplay/media_files.hpp"
#include "platform/file_system.hpp"

namespace fragplay::recorder {

namespace fs = std::filesystem;

std::vector<fs::path> list_input_files(const Project& project, const RecordOptions& options) {
    std::vector<fs::path> inputs = present_media_files(project, options.media);
    inputs.insert(inputs.end(), project.files.begin(), project.files.end());
    inputs.insert(inputs.end(), options.other_inputs.begin(), options.other_inputs.end());
    if (!options.media.music.empty()) inputs.push_back(options.media.music);
    return inputs;
}

void protect_inputs(const Plan& plan, std::span<const fs::path> inputs) {
    if (plan.output.format() == Format::raw) return;
    std::error_code is_missing;
    // A directory that is yet to be created may lead back to one that exists, as in "new/../old.png".
    const auto resolve_output = [&](int frame) {
        return fs::weakly_canonical(fs::absolute(plan.output.path(frame)), is_missing);
    };
    const auto check_frame = [&](int frame, const fs::path& output, const fs::path& input) {
        if (!fs::equivalent(output, input, is_missing)) return;
        throw Error(fmt::format("cannot write {}: it is an input", plan.output.path(frame).string()));
    };
    const fs::path first_output = resolve_output(plan.frames.begin);
    if (!plan.output.is_sequence() && !fs::exists(first_output, is_missing)) return;
    for (const fs::path& input : inputs) {
        check_frame(plan.frames.begin, first_output, input);
        if (!plan.output.is_sequence()) continue;
        // A symbolic link is an input under both of its names.
        for (const fs::path& name : {input, platform::get_final_path(fs::canonical(input, is_missing))}) {
            const std::optional<int> frame = plan.output.frame_named(name);
            if (frame && plan.frames.contains(*frame)) check_frame(*frame, resolve_output(*frame), input);
        }
    }
}

}  // namespace fragplay::recorder
