// What playback asks of an engine: textures, and one compiled pass run into one target. No rule of the site's
// lives below this line.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fragplay/engine.hpp"
#include "fragplay/inspection.hpp"
#include "fragplay/renderer.hpp"
#include "glsl/compiled_pass.hpp"
#include "glsl/uniforms.hpp"
#include "pixels/average.hpp"
#include "pixels/frame_format.hpp"
#include "platform/task.hpp"

namespace fragplay {

class InspectingEngine;

/// Made by one engine, used only with it, and destroyed before it.
class Texture {
public:
    explicit Texture(const TextureLayout& layout) : layout_(layout) {}
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    virtual ~Texture() = default;

    const TextureLayout& layout() const { return layout_; }

private:
    TextureLayout layout_;
};

/// A pass built for one engine. Any thread may destroy it.
class Program {
public:
    virtual ~Program() = default;
    /// Nothing on the CPU engine.
    virtual std::optional<Pipeline> get_pipeline() const { return std::nullopt; }
};

/// See `ChannelSampling::is_large`.
inline bool is_large_texture(const TextureLayout& layout) {
    constexpr std::size_t max_bytes = std::size_t{64} << 20U;
    return layout.shape == TextureShape::flat && layout.format == TexelFormat::rgba8 && layout.bytes() > max_bytes;
}

/// How a channel is sampled. It is fixed for a program's life, so an engine may specialise on it.
/// Sampling follows OpenGL ES 3.0: `mipmap` is trilinear with linear magnification, and cubes are seamless.
struct ChannelSampling {
    TextureShape shape = TextureShape::flat;
    TexelFormat format = TexelFormat::rgba8;
    Filter filter = Filter::nearest;
    Wrap wrap = Wrap::clamp;
    /// The texture has so many texels that an engine should keep no copy of them for the sake of speed.
    bool is_large = false;

    bool operator==(const ChannelSampling&) const = default;
};

struct ProgramSpec {
    std::shared_ptr<const glsl::CompiledPass> pass;
    std::array<ChannelSampling, max_channel_count> channels{};
    /// A hint: the program may be drawn into any format.
    TexelFormat target_format = TexelFormat::rgba8;
};

/// A stack for a compiler that recurses once for each statement of a pass with `element_count` words or instructions.
constexpr std::size_t get_compiler_stack_bytes(std::size_t element_count) {
    return (std::size_t{8} << 20) + 1024 * element_count;
}

/// What a program reads. Each channel in `CompiledPass::channels_read` has a texture, which is never the target.
struct ProgramInputs {
    glsl::Uniforms uniforms;
    std::array<const Texture*, max_channel_count> channels{};
};

/// Shows an engine's textures in the host's GL context.
class Screen {
public:
    virtual ~Screen() = default;
    virtual void present(Engine& engine, const Texture& picture, Size size, unsigned framebuffer) = 0;
};

/// A finished frame on its way from the engine. It belongs to the engine's thread.
class FrameTransfer {
public:
    virtual ~FrameTransfer() = default;
    virtual void wait() = 0;
    /// Any thread, after `wait`. Does whatever conversion the engine left to the CPU, into `buffer`; the result is
    /// valid while both that and this object are.
    virtual std::span<const std::uint8_t> get_bytes(std::vector<std::uint8_t>& buffer) const = 0;
};

/// A weighted mean of flat textures. It belongs to the engine's thread.
class Accumulator {
public:
    virtual ~Accumulator() = default;
    virtual void add(const Texture& sample, float weight) = 0;
    /// `Engine::start_transfer` for the mean. The next `add` begins another.
    virtual std::unique_ptr<FrameTransfer> resolve(Size size, const pixels::FrameFormat& format) = 0;
};

/// Measures the drawing that is issued from its start until `stop`. It belongs to the engine's thread.
class Timer {
public:
    virtual ~Timer() = default;
    virtual void stop() = 0;
    /// Nothing until that drawing has finished.
    virtual std::optional<double> poll_seconds() = 0;
};

/// Only `start_build` and `info` may be called from other threads.
class FRAGPLAY_API Engine {
public:
    virtual ~Engine() = default;

    virtual EngineInfo info() const = 0;

    /// Zero-filled. It has no mipmaps until `generate_mipmaps`, and is not sampled with them before that.
    virtual std::unique_ptr<Texture> create_texture(const TextureLayout& layout) = 0;
    /// Replaces the top level with texels in the texture's own layout.
    virtual void upload(Texture& texture, std::span<const std::uint8_t> bytes) = 0;
    /// The same for texels that never change. The engine may share them instead of copying them.
    virtual void upload_shared(Texture& texture, const std::shared_ptr<const Texels>& texels) {
        upload(texture, texels->bytes);
    }
    virtual void generate_mipmaps(Texture& texture) = 0;
    /// Copies what two flat textures of one format have in common, anchored at the bottom left; the rest of `to` is
    /// zero. By default it goes through `start_read` and `upload`.
    virtual void copy(const Texture& from, Texture& to);
    /// A snapshot of the top level, all layers, as `rgba8` (clamped and rounded) or `rgba32f`.
    virtual std::unique_ptr<Readback> start_read(const Texture& texture, TexelFormat format) = 0;

    /// A snapshot of the bottom-left `size` pixels of a flat texture, as `format`. By default this and accumulators
    /// read every texel back and work on the CPU.
    virtual std::unique_ptr<FrameTransfer> start_transfer(const Texture& texture, Size size,
                                                          const pixels::FrameFormat& format);
    virtual std::unique_ptr<Accumulator> create_accumulator(const pixels::AverageSpec& spec);
    /// Calls `process` for each row of an image of `size`, on as many threads as the engine has.
    virtual void process_rows(Size size, const std::function<void(int row)>& process);
    virtual std::unique_ptr<Timer> start_timer();

    /// A `platform::start_task` task, which may outlive the engine.
    virtual std::future<std::unique_ptr<Program>> start_build(const ProgramSpec& spec) const = 0;
    /// Does whatever part of building needs the engine's thread, so that drawing cannot fail for the program's sake.
    virtual void link(const Program& /*program*/) {}
    /// Covers one layer of a flat or cube target in any RGBA format. Discarded pixels keep their texel.
    virtual void draw(const Program& program, const ProgramInputs& inputs, Texture& target, int layer) = 0;
    /// Waits for all drawing.
    virtual void finish() {}

    /// Set by `open_engine`, where the host lends a context.
    std::unique_ptr<Screen> screen;
    /// Set by `open_engine`, like those below. Opens the CPU engine at its first call.
    std::function<std::shared_ptr<InspectingEngine>()> get_cpu_engine;
    /// The CPU engine may take over a shader that this one cannot build.
    bool falls_back_to_cpu = false;
    platform::WaitLimits limits;

    bool can_fall_back(const Error& error) const {
        return falls_back_to_cpu && error.code() == ErrorCode::gl_build_failed;
    }
};

/// An engine that can watch a pass run.
class InspectingEngine : public Engine {
public:
    virtual Trace trace(const ProgramSpec& spec, const ProgramInputs& inputs, Pixel pixel) = 0;
    virtual LoopCounts count_loops(const ProgramSpec& spec, const ProgramInputs& inputs, Size size) = 0;
};

/// These are for the recorder. The texture is what `pass` drew last, and is valid until the renderer's next draw.
Engine& get_drawing_engine(Renderer& renderer);
const Texture& get_target_texture(Renderer& renderer, PassIndex pass);

/// The CPU engine's module exports one function of this type, named `fragplay_open_cpu_engine`. The caller owns
/// the result.
using OpenCpuEngine = InspectingEngine* (*)(const EngineOptions& options);

}  // namespace fragplay
