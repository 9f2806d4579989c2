// The site's rules for time and date.
#include <ctime>

#include "fragplay/frame.hpp"
#include "platform/local_time.hpp"

namespace fragplay {
namespace {

constexpr double nominal_delta = 1.0 / 60;
constexpr double max_delta = 0.5;
constexpr double rate_interval = 0.5;

}  // namespace

Vec4 date_uniform(std::chrono::system_clock::time_point moment) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(moment);
    const std::tm local = platform::to_local_time(std::chrono::system_clock::to_time_t(whole));
    const double since_midnight =
        local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + std::chrono::duration<double>(moment - whole).count();
    return {static_cast<float>(local.tm_year + 1900), static_cast<float>(local.tm_mon),
            static_cast<float>(local.tm_mday), static_cast<float>(since_midnight)};
}

void Clock::set_paused(bool paused) {
    restarting_ |= paused != paused_;
    paused_ = paused;
}

void Clock::seek(int index, double time) {
    next_index_ = index;
    time_ = time;
    restarting_ = true;
}

void Clock::step() { time_ += nominal_delta; }

void Clock::deliver(Frame& frame, double now) {
    if (paused_ || restarting_) {
        frame.time_delta = nominal_delta;
        rate_since_ = now;
        rate_frames_ = 0;
    } else {
        const double elapsed = (now - last_now_) * speed_;
        time_ += elapsed;
        frame.time_delta = std::min(elapsed, max_delta);
        ++rate_frames_;
    }
    if (now - rate_since_ > rate_interval) {
        rate_ = rate_frames_ / (now - rate_since_);
        rate_since_ = now;
        rate_frames_ = 0;
    }
    last_now_ = now;
    restarting_ = false;
    frame.index = next_index_++;
    frame.time = time_;
    frame.rate = rate_;
    frame.date = date_uniform(std::chrono::system_clock::now());
}

}  // namespace fragplay
