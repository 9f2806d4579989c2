#include "fragplay/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>
#include <cstdint>
#include <mutex>

namespace fragplay {
namespace {

/// How many bytes at the start of `text` make one character that a terminal shows rather than obeys; else 0.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return (lead >= 0x20 && lead != 0x7F) || lead == '\n' || lead == '\t' ? 1 : 0;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < length) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) return 0;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0xA0 || reorders_text ? 0 : length;
}

struct Destination {
    std::atomic<log::Level> level = log::Level::info;
    std::mutex mutex;
    log::Handler handler;
    spdlog::logger standard_error{"fragplay", std::make_shared<spdlog::sinks::stderr_sink_st>()};

    Destination() {
        // The default line end differs between systems.
        standard_error.set_formatter(
            std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, "\n"));
    }
};

Destination& destination() {
    static Destination instance;
    return instance;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else if (text[0] != '\r') {
            result += '?';
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

void log::set_level(Level level) { destination().level = level; }

void log::set_handler(Handler handler) {
    const std::lock_guard lock(destination().mutex);
    destination().handler = std::move(handler);
}

void log::write(Level level, std::string_view message) {
    Destination& to = destination();
    if (level < to.level) return;
    const std::lock_guard lock(to.mutex);
    if (to.handler) return to.handler(level, printable(message));
    const std::string prefix = level == Level::error ? "error: " : level == Level::warning ? "warning: " : "";
    to.standard_error.log(spdlog::level::info, spdlog::string_view_t(prefix + printable(message)));
}

}  // namespace fragplay
