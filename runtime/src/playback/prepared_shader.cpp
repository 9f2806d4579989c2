#include "playback/prepared_shader.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace fragplay {

using playback::ChannelSource;

TextureLayout PreparedShader::media_layout(std::size_t index) const {
    return media[index].still ? media[index].still->layout : media[index].stream->layout();
}

ProgramSpec PreparedShader::spec(const playback::PassPlan& pass) const {
    ProgramSpec result{.pass = shader.passes[pass.index]};
    if (pass.target.kind != PassKind::image) result.target_format = playback::readable_format(pass.target);
    for (std::size_t n = 0; n < pass.channels.size(); ++n) {
        const playback::ChannelPlan& channel = pass.channels[n];
        TexelFormat format = TexelFormat::r8;
        if (channel.source == ChannelSource::media) format = media_layout(channel.media).format;
        if (channel.source == ChannelSource::target) format = playback::readable_format(channel.target);
        result.channels[n] = {channel.shape, format, channel.filter, channel.wrap,
                              channel.source == ChannelSource::media && is_large_texture(media_layout(channel.media))};
    }
    return result;
}

namespace {

void start_build(const PreparedShader& prepared, const playback::PassPlan& pass) {
    if (prepared.programs.contains(pass.index)) return;
    prepared.programs[pass.index] =
        playback::ProgramCacheScope::find_or_start_build(prepared.engine, prepared.spec(pass));
}

const Program& wait_for_build(const PreparedShader& prepared, const playback::PassPlan& pass,
                              const platform::WaitLimits& limits) {
    const auto& task = prepared.programs.at(pass.index);
    if (task.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        platform::wait_for_task(task, limits, "compiling " + prepared.shader.passes[pass.index]->name);
    }
    return *task.get();
}

void build_passes(const PreparedShader& prepared, const platform::WaitLimits& limits) {
    for (const playback::PassPlan& pass : prepared.plan.passes) start_build(prepared, pass);
    try {
        for (const playback::PassPlan& pass : prepared.plan.passes) wait_for_build(prepared, pass, limits);
    } catch (const Error& error) {
        // The renderer meets the error again, on the thread where it can switch engines.
        if (!prepared.engine->can_fall_back(error)) throw;
    }
}

std::shared_ptr<const PreparedShader> prepare_planned(std::shared_ptr<Engine> engine, Shader shader,
                                                      playback::Plan plan, const MediaOptions& media,
                                                      const PreparedShader* media_source = nullptr) {
    auto prepared = std::make_shared<PreparedShader>();
    prepared->engine = std::move(engine);
    prepared->shader = std::move(shader);
    prepared->plan = std::move(plan);

    std::vector<std::future<media::ChannelMedia>> decoding;
    if (media_source != nullptr) prepared->media = media_source->media;
    for (const playback::MediaPlan& item : std::span(prepared->plan.media).subspan(prepared->media.size())) {
        decoding.push_back(
            std::async(std::launch::async, [&] { return media::load_channel_media(item.input, media); }));
    }
    for (auto& item : decoding) prepared->media.push_back(item.get());

    // An image should not wait for a Sound pass that it never runs.
    if (prepared->plan.sound && media.real_time) start_build(*prepared, *prepared->plan.sound);
    platform::WaitLimits limits = prepared->engine->limits;
    if (media.site.cancel != nullptr) limits.cancel = media.site.cancel;
    build_passes(*prepared, limits);
    return prepared;
}

}  // namespace

namespace playback {

thread_local ProgramCacheScope* ProgramCacheScope::current = nullptr;

ProgramCacheScope::ProgramCacheScope(const Shader& shader) : shader_(shader), outer_(std::exchange(current, this)) {}

ProgramCacheScope::~ProgramCacheScope() { current = outer_; }

ProgramCacheScope::Build ProgramCacheScope::find_or_start_build(const std::shared_ptr<Engine>& engine,
                                                                const ProgramSpec& spec) {
    if (current == nullptr || std::ranges::count(current->shader_.passes, spec.pass) == 0)
        return engine->start_build(spec);
    for (const Entry& entry : current->entries_) {
        if (entry.engine == engine && entry.spec.pass == spec.pass && entry.spec.channels == spec.channels)
            return entry.build;
    }
    return current->entries_.emplace_back(Entry{engine, spec, engine->start_build(spec)}).build;
}

}  // namespace playback

const Program& PreparedShader::program(const playback::PassPlan& pass) const {
    start_build(*this, pass);
    return wait_for_build(*this, pass, engine->limits);
}

std::shared_ptr<const PreparedShader> playback::prepare_for_engine(const PreparedShader& base,
                                                                   std::shared_ptr<Engine> engine) {
    auto prepared = std::make_shared<PreparedShader>(base);
    prepared->programs.clear();
    prepared->engine = std::move(engine);
    build_passes(*prepared, prepared->engine->limits);
    return prepared;
}

std::shared_ptr<const PreparedShader> prepare(std::shared_ptr<Engine> engine, Shader shader,
                                              const MediaOptions& media) {
    playback::Plan plan = playback::make_plan(shader);
    return prepare_planned(std::move(engine), std::move(shader), std::move(plan), media);
}

std::shared_ptr<const PreparedShader> playback::prepare_sound(std::shared_ptr<Engine> engine, Shader shader,
                                                              const MediaOptions& media) {
    Plan plan = make_sound_plan(shader);
    return prepare_planned(std::move(engine), std::move(shader), std::move(plan), media);
}

std::shared_ptr<const PreparedShader> playback::prepare_variant(const PreparedShader& base, Shader shader,
                                                                const std::atomic<bool>* cancel) {
    Plan plan = base.plan.passes.empty() ? make_sound_plan(shader) : make_plan(shader);
    return prepare_planned(base.engine, std::move(shader), std::move(plan), {.site = {.cancel = cancel}}, &base);
}

}  // namespace fragplay
