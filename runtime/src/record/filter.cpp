// A filter is one recording for each input, with the options that the input decides.
#include "fragplay/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <future>
#include <set>
#include <span>
#include <utility>

#include "fragplay/error_code.hpp"
#include "fragplay/log.hpp"
#include "media/footage.hpp"
#include "platform/file_system.hpp"
#include "playback/prepared_shader.hpp"
#include "record/filter_inputs.hpp"
#include "record/output.hpp"
#include "record/output_renderer.hpp"

namespace fragplay {
namespace recorder {
namespace {

namespace fs = std::filesystem;

using SharedFootage = std::shared_ptr<const media::Footage>;

SharedFootage load_footage(const FilterInput& input, FrameRate sequence_rate, const media::WaitLimits& limits) {
    if (input.error) std::rethrow_exception(input.error);
    using enum FilterInput::Kind;
    return std::make_shared<const media::Footage>(
        input.kind == video ? media::load_video_footage(input.files[0], limits)
        : input.kind == image
            ? media::load_image_footage(input.files[0])
            : media::load_sequence_footage(input.files, {sequence_rate.numerator, sequence_rate.denominator}));
}

/// Names the files too, so that the recorder protects and fingerprints them like any media.
Shader bind_footage(Shader shader, const FilterInput& input) {
    shader.project.name = input.name;
    for (Pass& pass : shader.project.passes) {
        for (Input& channel : pass.inputs) {
            if (channel.kind != InputKind::webcam) continue;
            channel.kind = input.kind == FilterInput::Kind::image ? InputKind::texture : InputKind::video;
            channel.name = media::footage_input_name;
            for (const fs::path& file : input.files)
                channel.media.push_back({MediaOrigin::file, fs::absolute(file).string()});
        }
    }
    return shader;
}

Encoding choose_encoding(const FilterOptions& options, Format format, const media::Footage& footage) {
    Encoding encoding = options.record.encoding;
    if (footage.has_alpha && options.keeps_alpha && format != Format::raw) {
        if (can_store_alpha(encoding, format)) {
            encoding.alpha = true;
        } else {
            log::warning(fmt::format("{} has alpha, which the output format cannot store", footage.files[0].string()));
        }
    }
    const bool is_deep = footage.layout.format != TexelFormat::rgba8;
    encoding.bit_depth = options.bit_depth.value_or(is_deep ? get_max_bit_depth(encoding, format) : 8);
    return encoding;
}

/// Limits the requested range to the footage's frames, or to its duration if it is resampled.
void choose_frames(const media::Footage& footage, const Output& output, RecordOptions& options) {
    const std::vector<double>& times = footage.frame_times;
    if (footage.video && !options.rate) {
        const media::Ratio rate = footage.video->nominal_rate;
        options.rate = {static_cast<int>(rate.numerator), static_cast<int>(rate.denominator)};
        if (footage.has_variable_rate) options.frame_times = times;
    }
    // The number of output frames before a time, rounded to the nearest.
    const auto count_frames = [&](double time) {
        time = std::min(time, times.back());
        if (options.frame_times.empty())
            return static_cast<int>(std::min(std::round(time * options.rate->per_second()), 1e9));
        const int index = footage.find_frame(time);
        return 2 * time > times[index] + times[index + 1] ? index + 1 : index;
    };
    const int first = count_frames(options.start);
    const int available = std::max(count_frames(times.back()), 1) - first;
    if (available <= 0) {
        throw Error(ErrorCode::invalid_start,
                    fmt::format("{:g} s is past its end, at {:g} s", options.start, times.back()));
    }
    const int requested = options.duration ? std::max(count_frames(options.start + *options.duration) - first, 1)
                                           : options.frames.value_or(output.is_still() ? 1 : available);
    options.frames = std::min(requested, available);
    options.duration.reset();
    if (!options.frame_times.empty()) options.start = times[first];
}

class FilterBatch {
public:
    FilterBatch(const Shader& shader, const std::vector<std::string>& operands, const FilterOptions& options)
        : options_(options),
          shared_(options.record),
          output_(shared_.output),
          inputs_(find_filter_inputs(operands, !output_.is_still())),
          selected_(inputs_),
          shader_(shader) {
        shared_.media = get_media_options(shared_);
        shared_.encoding.bit_depth = options.bit_depth.value_or(8);
        shared_.stamps_still = inputs_.size() > 1 || shared_.resume;
        if (inputs_.size() > 1 && shared_.shard) select_shard(*std::exchange(shared_.shard, {}));
        check_options();
        shader_.project = bind_filter_input(shader);
        load_other_images();
        for (const FilterInput& input : inputs_) {
            for (const fs::path& file : input.files) input_files_.insert(get_canonical_path(file));
        }
    }

    std::vector<FilterResult> run(std::shared_ptr<Engine> engine) {
        const playback::ProgramCacheScope program_cache(shader_);
        std::vector<FilterResult> results;
        for (const FilterInput& input : selected_) {
            FilterResult& result = results.emplace_back(FilterResult{input.label});
            try {
                result.recorded = record_input(engine, input, take_footage(results.size() - 1));
            } catch (const Cancelled&) {
                throw;
            } catch (const UsageError& cause) {
                result.error = std::make_exception_ptr(UsageError(describe_failure(input, cause), cause));
                const bool is_engine_busy =
                    cause.code() == ErrorCode::gl_timeout || cause.code() == ErrorCode::compile_timeout;
                if (is_engine_busy && options_.reopen_engine && &input != &selected_.back())
                    engine = options_.reopen_engine();
            } catch (const Error& cause) {
                result.error = std::make_exception_ptr(Error(describe_failure(input, cause), cause));
                const bool is_engine_busy =
                    cause.code() == ErrorCode::gl_timeout || cause.code() == ErrorCode::compile_timeout;
                if (is_engine_busy && options_.reopen_engine && &input != &selected_.back())
                    engine = options_.reopen_engine();
            }
            if (options_.on_result) options_.on_result(result);
            if (result.recorded.cancelled) throw Cancelled();
            if (is_image_batch() && options_.record.on_progress) {
                options_.record.on_progress(
                    {RecordProgress::Stage::frames, std::ssize(results), std::ssize(selected_)});
            }
        }
        return results;
    }

private:
    static std::string describe_failure(const FilterInput& input, const Error& cause) {
        return fmt::format("cannot filter {}: {}", input.label, cause.what());
    }

    static fs::path get_canonical_path(const fs::path& path) {
        std::error_code absent;
        return platform::get_final_path(fs::weakly_canonical(fs::absolute(path), absent));
    }

    /// Progress then counts the images.
    bool is_image_batch() const { return inputs_.size() > 1 && output_.is_still(); }

    void select_shard(Shard shard) {
        if (shard.index < 1 || shard.index > shard.count) {
            throw UsageError(ErrorCode::invalid_shard,
                             fmt::format("the index must be from 1 to {}, not {}", shard.count, shard.index));
        }
        if (shader_.reads_date && !shared_.date) {
            throw UsageError(ErrorCode::shard_needs_date,
                             "this shader reads iDate, so all shards need the same explicit date");
        }
        const auto find_boundary = [&](std::size_t index) {
            return inputs_.begin() + static_cast<std::ptrdiff_t>(index * inputs_.size() / shard.count);
        };
        selected_ = {find_boundary(shard.index - 1), find_boundary(shard.index)};
    }

    void check_options() const {
        validate(shared_);
        if (output_.format() == Format::wav) throw UsageError("a filter writes images or video, not WAV");
        if (shared_.loop) throw UsageError("a filter's output cannot loop, as its frames are the input's");
        if (inputs_.size() > 1 && !has_output_field(shared_.output, "name")) {
            throw UsageError(fmt::format(
                "{} inputs need a file each: put {{name}} in the output, as in 'out/{{name}}.png'", inputs_.size()));
        }
    }

    /// Holding them lets every recording share one decoded copy.
    void load_other_images() {
        for (const playback::MediaPlan& item : playback::make_plan(shader_).media) {
            const bool is_still =
                item.input.kind == InputKind::texture || shape_of(item.input.kind) != TextureShape::flat;
            if (is_still) other_images_.push_back(media::load_channel_media(item.input, shared_.media));
        }
    }

    /// Later inputs load meanwhile, so that decoding overlaps drawing and encoding.
    SharedFootage take_footage(std::size_t index) {
        const FrameRate sequence_rate = shared_.rate.value_or(get_default_frame_rate(output_.format()));
        while (pending_.size() < prefetch_count_ && index + pending_.size() < selected_.size()) {
            pending_.push_back(std::async(std::launch::async, load_footage,
                                          std::cref(selected_[index + pending_.size()]), sequence_rate,
                                          media::get_load_limits(shared_.media)));
        }
        std::future<SharedFootage> loading = std::move(pending_.front());
        pending_.pop_front();
        SharedFootage footage = loading.get();
        prefetch_count_ = media::get_prefetch_count(footage->layout);
        return footage;
    }

    RecordResult record_input(const std::shared_ptr<Engine>& engine, const FilterInput& input,
                              const SharedFootage& footage) const {
        const Output output(shared_.output, {{"name", input.name}});
        RecordOptions options = shared_;
        options.media.footage = footage;
        options.size = options_.size.value_or(footage->layout.size);
        options.encoding = choose_encoding(options_, output.format(), *footage);
        options.first_number = input.first_number;
        if (input.kind == FilterInput::Kind::sequence && !options.rate)
            options.rate = get_default_frame_rate(output.format());
        if (!footage->image) choose_frames(*footage, output, options);
        // An image becomes a still WebP, or a GIF of one frame, unless a length is given.
        if (footage->image && is_animation(output.format()) && !options.duration && !options.frames) options.frames = 1;
        if (is_image_batch()) options.on_progress = {};

        // Checking every input against every output would take quadratic time.
        if (output.is_sequence() && inputs_.size() > 1) {
            options.other_inputs.insert(options.other_inputs.end(), input_files_.begin(), input_files_.end());
        } else if (const fs::path path = get_canonical_path(output.text()); input_files_.contains(path)) {
            options.other_inputs.push_back(path);
        }
        return record(engine, bind_footage(shader_, input), options);
    }

    const FilterOptions& options_;
    /// What all inputs have in common.
    RecordOptions shared_;
    Output output_;
    std::vector<FilterInput> inputs_;
    std::span<const FilterInput> selected_;
    Shader shader_;
    std::vector<media::ChannelMedia> other_images_;
    std::set<fs::path> input_files_;
    std::size_t prefetch_count_ = 2;
    std::deque<std::future<SharedFootage>> pending_;
};

}  // namespace
}  // namespace recorder

std::vector<FilterResult> filter(const std::shared_ptr<Engine>& engine, const Shader& shader,
                                 const std::vector<std::string>& inputs, const FilterOptions& options) {
    return recorder::FilterBatch(shader, inputs, options).run(engine);
}

}  // namespace fragplay
