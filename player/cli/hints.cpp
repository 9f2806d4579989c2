#include "cli/hints.hpp"

#include <fmt/core.h>

#include "fragplay/error_code.hpp"

namespace fragplay::player {
namespace {

/// A format string in which {0} is the library's message and {1} is its subject.
std::string_view get_hint_format(ErrorCode code) {
    using enum ErrorCode;
    constexpr bool has_cpu_engine = FRAGPLAY_CPU_ENGINE;
    switch (code) {
        case none: break;

        case multiple_shaders: return "{0}\nhint: --pick selects one by number, id or title";
        case source_is_media: return "{0}; to use an image or a video, pass it to --channel0";
        case read_not_allowed: return "{0}. If you trust it, pass --allow-read {1}";
        case include_not_found: return "{0} (see --allow-read)";
        case library_not_found: return "{0}, and pass the directory that contains {1}/ to --allow-read";
        case uniform_not_set: return "{0}; set it with --set {1}=VALUE";
        case sampler_not_bound: return "{0}; bind it with --sampler {1}=FILE";
        case output_exists: return "{0} (only `convert --force` replaces files)";

        case api_key_missing: return "{0}, and set SHADERTOY_API_KEY to it";
        case api_unavailable: return "{0}\nhint: paste with Ctrl+V in the window, or run `fragplay clipboard:`";
        case wrong_site_url: return "{0} (--site sets Shadertoy's address)";
        case remote_not_allowed: return "{0} without --allow-remote";
        case request_timeout: return "{0}, or raise --timeout";

        case texture_not_bound: return "{0}; bind it with --channel{1} FILE or --channel{1} preset:NAME";
        case cubemap_not_bound: return "{0}; bind it with --channel{1} FILE,type=cubemap or --channel{1} preset:sky";
        case volume_not_bound: return "{0}; bind it with --channel{1} FILE.bin or --channel{1} preset:rgba-noise-3d";
        case media_missing:
            return "{0}\nhint: --channel{1} FILE binds a local file, if the Image pass reads this channel"
                   "\nhint: --stand-ins substitutes a generated placeholder";
        case site_media_missing: return "{0}\nhint: --media DIR reads a directory in which you have saved {1}";
        case audio_missing: return "{0}\nhint: --music FILE plays a local audio file instead";
        case not_in_media_directory: return "{0} (--media)";

        case gl_unavailable: return has_cpu_engine ? "{0} (--engine cpu)" : "{0}";
        case gl_loop_limit:
        case gl_build_failed: return has_cpu_engine ? "{0}\nhint: try --engine cpu" : "{0}";
        case gl_timeout:
            return has_cpu_engine ? "{0} (--engine cpu names the loop; --timeout waits longer)"
                                  : "{0} (--timeout waits longer)";
        case invalid_device: return "--device: {0}";
        case compile_timeout:
        case ffmpeg_timeout:
        case cpu_timeout: return "{0} (--timeout waits longer)";

        case invalid_frame_rate: return "--fps: {0}";
        case invalid_length: return "--frames, --duration: {0}";
        case invalid_start: return "--start: {0}";
        case invalid_date: return "--date: {0}";
        case invalid_supersample: return "--supersample: {0}";
        case invalid_motion_blur: return "--motion-blur: {0}";
        case invalid_shutter: return "--shutter: {0}";
        case invalid_tile_size: return "--tile: {0}";
        case invalid_heat_map: return "--heatmap: {0}";
        case invalid_pass: return "--pass: {0}";
        case invalid_shard: return "--shard: {0}";
        case invalid_bit_depth: return "--depth: {0}";
        case invalid_codec: return "--codec: {0}";
        case invalid_encoder: return "--encoder: {0}";
        case encoder_unavailable: return "{0}\nhint: --encoder software needs no hardware";
        case invalid_color_count: return "--colors: {0}";
        case no_filter_channel: return "{0}\nhint: --channel1 webcam, or --channel0 webcam,pass=A, selects one";
        case invalid_encoder_arguments: return "--ffmpeg-arg: {0}";
        case odd_video_size: return "{0}, or --size {1}";
        case resume_needs_sequence: return "--resume: {0}";
        case resume_settings_differ: return "{0}; render without --resume to replace the frames";
        case shard_needs_date: return "{0}: pass --date with --shard";
        case date_in_use: return "{0}; repeat the render with --date {1}";
    }
    return "{0}";
}

}  // namespace

std::string format_hint(ErrorCode code, std::string_view message, std::string_view subject) {
    return fmt::format(fmt::runtime(get_hint_format(code)), message, subject);
}

}  // namespace fragplay::player
