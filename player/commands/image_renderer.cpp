#include "commands/image_renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <future>
#include <string_view>

#include "cli/interrupt.hpp"
#include "commands/media_options.hpp"
#include "commands/record_options.hpp"
#include "commands/shared_options.hpp"
#include "fragplay/comparison.hpp"
#include "fragplay/files.hpp"

namespace fragplay::player {
namespace {

constexpr const char* temporary_image_name = "fragplay-compare.png";

RecordOptions read_image_options(Arguments arguments) {
    arguments.options["--output"] = {temporary_image_name};
    RecordOptions options = read_record_options(arguments);
    validate(options);
    return options;
}

}  // namespace

std::vector<Option> ImageRenderer::get_options() {
    constexpr std::array<std::string_view, 7> image_option_names{
        "--heatmap", "--supersample", "--motion-blur", "--shutter", "--tile", "--alpha", "--keyframe"};
    const std::vector<Option> clock_options = frame_options();
    std::vector<Option> options = record_options();
    std::erase_if(options, [&](const Option& option) {
        return std::ranges::count(image_option_names, option.name) == 0 &&
               std::ranges::count(clock_options, option.name, &Option::name) == 0;
    });
    return join({options, tunable_options(), media_options(), engine_options()});
}

ImageRenderer::ImageRenderer(const Arguments& arguments)
    : arguments_(arguments),
      options_(read_image_options(arguments)),
      engine_options_(read_engine_options(arguments)),
      candidate_time_limit_(std::max(2 * engine_options_.timeout, Seconds(30))) {
    options_.cancel = options_.media.site.cancel = engine_options_.cancel = &cancel_;
    if (!options_.date) options_.date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Texels ImageRenderer::render_reference(const Project& project) {
    const auto start = std::chrono::steady_clock::now();
    Texels image = render(project, Seconds::max());
    candidate_time_limit_ += 10 * (std::chrono::steady_clock::now() - start);
    return image;
}

Texels ImageRenderer::render_candidate(const Project& project) { return render(project, candidate_time_limit_); }

Texels ImageRenderer::render(const Project& project, Seconds time_limit) try {
    cancel_ = false;
    std::future<void> watchdog;
    // Declared last: destroying the promise ends the watchdog, whose future then joins it.
    std::promise<void> completion;
    watchdog = std::async(std::launch::async, [this, time_limit, completed = completion.get_future()] {
        const auto start = std::chrono::steady_clock::now();
        while (completed.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
            if (interrupt_flag() || std::chrono::steady_clock::now() - start > time_limit) cancel_ = true;
        }
    });

    const Shader shader = compile_for_recording(project, arguments_, options_);
    if (!engine_) engine_ = open_engine(engine_options_);
    // It is never committed, so it removes the image.
    PendingFile temporary(std::filesystem::temp_directory_path() / temporary_image_name);
    temporary.close();
    options_.output = temporary.temporary_path().string();
    if (record(engine_, shader, options_).cancelled) throw Cancelled();
    return load_image(temporary.temporary_path());
} catch (const CompileError&) {
    throw;
} catch (const Cancelled&) {
    engine_.reset();
    if (interrupt_flag()) throw;
    throw Error(
        fmt::format("rendering exceeded the time limit of {:.0f} s, which grows with --timeout", time_limit.count()));
} catch (const Error&) {
    engine_.reset();  // After a timeout it may still be drawing.
    throw;
}

}  // namespace fragplay::player
