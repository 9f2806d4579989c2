// The choice of an engine and a device.
#include <fmt/core.h>

#include <mutex>

#include "fragplay/error_code.hpp"
#include "fragplay/log.hpp"
#include "fragplay/strings.hpp"
#include "gl/gl_engine.hpp"
#include "platform/gpu.hpp"
#include "platform/module.hpp"

namespace fragplay {
namespace {

constexpr bool has_cpu_engine = FRAGPLAY_CPU_ENGINE;
constexpr const char* cpu_device_name = "CPU";

std::shared_ptr<InspectingEngine> open_cpu_engine(const EngineOptions& options) {
    if (!has_cpu_engine) {
        throw Error("this build of fragplay has no CPU engine, which probes, traces and heat maps need");
    }
    const auto open = platform::module_function<OpenCpuEngine>("cpu", "fragplay_open_cpu_engine");
    std::shared_ptr<InspectingEngine> engine(open(options));
    engine->limits = {options.timeout, options.cancel};
    return engine;
}

/// Null if `accept` takes no GPU. Warns, once in a process, when the system has a GPU that no driver offers.
std::unique_ptr<gl::Context> find_gpu(const std::function<bool(const gl::Driver&)>& accept) {
    // Starting a software driver only to turn it down would double the time to the first frame.
    if (!platform::may_have_gpu()) return nullptr;
    std::string cause = "no driver offers OpenGL 4.1 on it";
    bool has_driver = false;
    try {
        std::unique_ptr<gl::Context> context = gl::create_gpu_context([&](const gl::Driver& driver) {
            has_driver = true;
            return accept(driver);
        });
        if (has_driver) return context;
    } catch (const Error& error) {
        cause = error.what();
    }
    if (!has_cpu_engine) return nullptr;
    static std::once_flag warned;
    std::call_once(warned, [&] {
        log::warning(fmt::format("this machine has a GPU, but its driver did not load ({}); using the CPU", cause));
    });
    return nullptr;
}

bool matches_device(std::string_view requested, int index, std::string_view name) {
    // A larger number is a model's, such as 4090.
    if (const std::optional<int> number = parse_user_number<int>(requested); number && *number < 100) {
        return *number == index;
    }
    return lower_case(name).find(lower_case(trim(requested))) != std::string::npos;
}

std::shared_ptr<Engine> open_named_device(const EngineOptions& options) {
    if (options.gl_loader != nullptr) {
        throw UsageError(ErrorCode::invalid_device, "a window draws on the GPU that the system gives it");
    }
    int index = 0;
    std::unique_ptr<gl::Context> context =
        find_gpu([&](const gl::Driver& driver) { return matches_device(options.device, index++, driver.renderer); });
    const bool is_cpu = !context && has_cpu_engine && matches_device(options.device, index, cpu_device_name);
    if (!context && !is_cpu) {
        std::string choices;
        for (const Device& device : list_devices()) choices += fmt::format("\n  {}  {}", device.index, device.name);
        throw UsageError(ErrorCode::invalid_device, fmt::format("no device matches '{}'; this machine has:{}",
                                                                options.device, choices.empty() ? " no GPU" : choices));
    }
    if (options.kind == (is_cpu ? EngineKind::gl : EngineKind::cpu)) {
        throw UsageError(ErrorCode::invalid_device,
                         fmt::format("device '{}' is {}, which the requested engine does not use", options.device,
                                     is_cpu ? "the CPU" : "a GPU"));
    }
    if (is_cpu) return open_cpu_engine(options);
    return gl::open_gl_engine(std::move(context), options);
}

/// Null for a host's software context, or for none.
std::unique_ptr<gl::Context> borrow_hardware_context(GlLoader loader) try {
    std::unique_ptr<gl::Context> context = gl::borrow_context(loader);
    return gl::query_driver().is_software ? nullptr : std::move(context);
} catch (const Error& error) {
    log::debug(error.what());
    return nullptr;
}

std::shared_ptr<Engine> choose_engine(const EngineOptions& options) {
    if (!options.device.empty()) return open_named_device(options);
    if (options.kind == EngineKind::cpu) return open_cpu_engine(options);
    const bool needs_gl = options.kind == EngineKind::gl || !has_cpu_engine;
    std::unique_ptr<gl::Context> context;
    if (const GlLoader host = options.gl_loader) {
        context = needs_gl ? gl::borrow_context(host) : borrow_hardware_context(host);
    } else {
        if (has_cpu_engine) context = find_gpu([](const gl::Driver&) { return true; });
        if (!context && needs_gl) context = gl::create_default_context();
    }
    if (!context) return open_cpu_engine(options);
    return gl::open_gl_engine(std::move(context), options);
}

}  // namespace

std::shared_ptr<Engine> open_engine(const EngineOptions& options) {
    std::shared_ptr<Engine> engine = choose_engine(options);
    if (options.gl_loader != nullptr) engine->screen = gl::open_screen(options.gl_loader);
    engine->limits = {options.timeout, options.cancel};
    engine->falls_back_to_cpu = has_cpu_engine && options.kind == EngineKind::automatic;
    engine->get_cpu_engine = [options, cpu = std::shared_ptr<InspectingEngine>()]() mutable {
        if (!cpu) cpu = open_cpu_engine(options);
        return cpu;
    };
    log::debug(fmt::format("drawing on {}", engine->info().device));
    return engine;
}

void protect_gl_driver_cache() { platform::protect_mesa_cache(); }

std::vector<Device> list_devices() {
    std::vector<Device> devices;
    const auto add_device = [&](EngineKind kind, std::string name, std::string driver) {
        devices.push_back({static_cast<int>(devices.size()), kind, std::move(name), std::move(driver)});
    };
    find_gpu([&](const gl::Driver& driver) {
        add_device(EngineKind::gl, driver.renderer, driver.version);
        return false;
    });
    if (has_cpu_engine) add_device(EngineKind::cpu, cpu_device_name, open_cpu_engine({})->info().device);
    return devices;
}

}  // namespace fragplay
