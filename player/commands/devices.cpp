// fragplay devices: lists what `--device` can select.
#include <fmt/core.h>

#include "cli/json_text.hpp"
#include "commands/commands.hpp"
#include "fragplay/engine.hpp"
#include "fragplay/log.hpp"

namespace fragplay::player {
namespace {

ExitStatus print_devices(const Arguments& arguments) {
    const std::vector<Device> devices = list_devices();
    if (devices.empty()) log::info("No GPU offers OpenGL 4.1, and this build has no CPU engine.");
    for (const Device& device : devices) {
        if (arguments.has("--json")) {
            fmt::print(R"({{"index":{},"engine":"{}","name":{},"driver":{}}}{})", device.index, to_string(device.kind),
                       json_string(device.name), json_string(device.driver), '\n');
        } else {
            fmt::print("{}  {:<3}  {} ({})\n", device.index, to_string(device.kind), printable(device.name),
                       printable(device.driver));
        }
    }
    return ExitStatus::done;
}

}  // namespace

Command devices_command() {
    return {.name = "devices",
            .summary = "List the GPUs and the CPU engine, with the indices that --device takes",
            .options = {{"--json", "", "Print one JSON object a line"}},
            .run = print_devices};
}

}  // namespace fragplay::player
