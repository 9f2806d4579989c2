#include "record/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>

#include "fragplay/error_code.hpp"
#include "fragplay/strings.hpp"
#include "platform/local_time.hpp"
#include "record/require.hpp"
#include "record/sweep.hpp"

namespace fragplay {
namespace {

using recorder::Format;
using recorder::Output;
using recorder::require;
using SystemClock = std::chrono::system_clock;

void check_timing(const RecordOptions& options, Format format) {
    const FrameRate rate = options.rate.value_or(recorder::get_default_frame_rate(format));
    require(rate.numerator > 0 && rate.denominator > 0, "the frame rate must be above 0");
    require(!options.frames || !options.duration, ErrorCode::invalid_length,
            "give a frame count or a duration, not both");
    require(options.frames.value_or(1) > 0 && options.duration.value_or(1) > 0, "the length must be above 0");
    require(options.start >= 0, ErrorCode::invalid_start, "the start time cannot be negative");
    const std::vector<double>& times = options.frame_times;
    require(times.empty() || (options.frames && !options.loop && times.front() >= 0 && std::ranges::is_sorted(times)),
            "frame_times must ascend from 0 or later, and needs a frame count and no loop");
    require(options.first_number >= 0, "first_number cannot be negative");
    recorder::check_frame_rate(rate, format);
}

void check_smoothing(const RecordOptions& options) {
    const auto [supersample, motion_blur, shutter] = options.smoothing;
    require(supersample >= 1 && supersample <= Smoothing::max_supersample, ErrorCode::invalid_supersample,
            fmt::format("the supersampling factor must be from 1 to {}", Smoothing::max_supersample));
    require(motion_blur >= 1 && motion_blur <= Smoothing::max_motion_blur, ErrorCode::invalid_motion_blur,
            fmt::format("the number of temporal samples must be from 1 to {}", Smoothing::max_motion_blur));
    require(shutter >= 0 && shutter <= 1, ErrorCode::invalid_shutter, "the shutter fraction must be from 0 to 1");
    require(options.tile_size.value_or(2) >= 2, ErrorCode::invalid_tile_size, "the tile size must be at least 2");
    require(!options.heat_map || (supersample == 1 && motion_blur == 1), ErrorCode::invalid_heat_map,
            "a heat map counts the iterations of one draw, so it takes no supersampling or motion blur");
}

void check_animation(const RecordOptions& options, const Output& output) {
    require(!options.loop || options.loop->crossfade_seconds.value_or(1) > 0, "the crossfade must last more than 0 s");
    require(!options.mouse || !options.keyframes.contains(mouse_track_name),
            "iMouse cannot have both a fixed value and keyframes");
    recorder::check_sweeps(options.sweeps);
    for (const Sweep& sweep : options.sweeps) {
        require(!options.keyframes.contains(sweep.name),
                fmt::format("'{}' cannot have both a sweep and keyframes", sweep.name));
        const bool is_in_output_name = recorder::has_output_field(options.output, sweep.name);
        require(
            is_in_output_name || output.is_still(),
            fmt::format("each value of '{0}' needs its own file: put {{{0}}} in the output's name, or record one image "
                        "for a contact sheet",
                        sweep.name));
        require(!is_in_output_name || (sweep.name != "name" && sweep.name != "shard"),
                fmt::format("{{{0}}} in the output's name is reserved, and cannot stand for the tunable '{0}'",
                            sweep.name));
    }
}

bool names_sweep(const RecordOptions& options) {
    return std::ranges::any_of(
        options.sweeps, [&](const Sweep& sweep) { return recorder::has_output_field(options.output, sweep.name); });
}

void check_sharing(const RecordOptions& options, const Output& output) {
    require(!options.resume || recorder::has_stamps(options), ErrorCode::resume_needs_sequence,
            "the output must be an image sequence, such as frames/%04d.png");
    if (!options.shard) return;
    require(options.shard->index >= 1 && options.shard->index <= options.shard->count, ErrorCode::invalid_shard,
            "the shard index must be from 1 to the shard count");
    require(output.is_still() ? names_sweep(options) : output.format() != Format::wav, ErrorCode::invalid_shard,
            "the output must be a video or an image sequence, such as frames/%04d.png");
}

}  // namespace

FrameRate parse_frame_rate(std::string_view text) {
    constexpr double max_rate = 100'000;
    constexpr std::int64_t decimal_unit = 1'000'000;
    std::int64_t numerator = 0;
    std::int64_t denominator = decimal_unit;
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        numerator = parse_number<int>(text.substr(0, slash)).value_or(0);
        denominator = parse_number<int>(text.substr(slash + 1)).value_or(0);
    } else if (const double rate = parse_number<double>(text).value_or(0); rate > 0 && rate <= max_rate) {
        numerator = std::llround(rate * decimal_unit);
    }
    const std::int64_t common = std::gcd(numerator, denominator);
    require(numerator > 0 && denominator > 0 && std::in_range<int>(numerator / common), ErrorCode::invalid_frame_rate,
            fmt::format("expected a frame rate such as 60, 12.5 or 30000/1001, not '{}'", text));
    return {static_cast<int>(numerator / common), static_cast<int>(denominator / common)};
}

SystemClock::time_point parse_date(std::string_view text) {
    const std::string malformed =
        fmt::format("expected a local time such as 2024-06-15T12:00:00, with no zone, not '{}'", text);
    // What is left out of the time of day is zero.
    constexpr std::string_view midnight = "0000-00-00T00:00:00";
    std::string full(text);
    if (text.size() == 10 || text.size() == 16) full += midnight.substr(text.size());
    require(full.size() >= midnight.size() && full[4] == '-' && full[7] == '-' &&
                (full[10] == 'T' || full[10] == ' ') && full[13] == ':' && full[16] == ':',
            ErrorCode::invalid_date, malformed);
    const auto field = [&](std::size_t at, std::size_t length, unsigned max) {
        const std::optional<unsigned> value = parse_number<unsigned>(full.substr(at, length));
        require(value && *value <= max, ErrorCode::invalid_date, malformed);
        return static_cast<int>(*value);
    };
    const int year = field(0, 4, 9999);
    std::tm local{.tm_min = field(14, 2, 59),
                  .tm_hour = field(11, 2, 23),
                  .tm_mday = field(8, 2, 31),
                  .tm_mon = field(5, 2, 12) - 1,
                  .tm_year = year - 1900,
                  .tm_isdst = -1};
    const double seconds = parse_number<double>(full.substr(17)).value_or(-1);
    require(seconds >= 0 && seconds < 60 && (std::chrono::year(year) / (local.tm_mon + 1) / local.tm_mday).ok(),
            ErrorCode::invalid_date, malformed);
    require(year >= 1700 && year <= 2200, ErrorCode::invalid_date, "the year must be from 1700 to 2200");
    return SystemClock::from_time_t(platform::from_local_time(local)) +
           std::chrono::milliseconds(std::llround(seconds * 1000));
}

void validate(const RecordOptions& options) {
    const Output output(options.output);
    require(options.size.width > 0 && options.size.height > 0, "the size must be at least 1x1");
    recorder::check_encoding(options.encoding, output.format());
    check_timing(options, output.format());
    check_smoothing(options);
    check_animation(options, output);
    check_sharing(options, output);
}

namespace recorder {

bool has_stamps(const RecordOptions& options) {
    const Output output(options.output);
    return output.is_sequence() || (output.is_still() && (options.stamps_still || names_sweep(options)));
}

std::string format_date(SystemClock::time_point date) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(date);
    const std::tm local = platform::to_local_time(SystemClock::to_time_t(whole));
    const std::string text = fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", local.tm_year + 1900, local.tm_mon + 1,
                                         local.tm_mday, local.tm_hour, local.tm_min, local.tm_sec);
    const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(date - whole).count();
    return milliseconds == 0 ? text : fmt::format("{}.{:03}", text, milliseconds);
}

}  // namespace recorder
}  // namespace fragplay
