#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cli/hints.hpp"
#include "cli/parser.hpp"
#include "commands/commands.hpp"
#include "commands/source_options.hpp"
#include "fragplay/engine.hpp"
#include "fragplay/error.hpp"
#include "platform/process.hpp"

namespace fragplay::player {
namespace {

ExitStatus run(const std::vector<std::string>& words) try {
    const std::vector<Command> commands = all_commands();
    const std::optional<Invocation> invocation = parse_command_line(commands, words);
    const ExitStatus status = invocation ? invocation->command->run(invocation->arguments) : ExitStatus::done;
    if (std::fflush(stdout) != 0) throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
    return status;
} catch (const std::exception& failure) {
    return report(failure);
}

}  // namespace
}  // namespace fragplay::player

int main(int count, char** words) {
    fragplay::player::prepare_process();
    fragplay::set_hint_formatter(fragplay::player::format_hint);
    fragplay::protect_gl_driver_cache();
    const auto status = fragplay::player::run(fragplay::player::accept_command_line({words + 1, words + count}));
    std::fflush(stdout);
    fragplay::player::exit_immediately(static_cast<int>(status));
}
