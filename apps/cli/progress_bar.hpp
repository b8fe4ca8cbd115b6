#pragma once

#include <carom/world.hpp>

#include <chrono>
#include <string>

namespace carom::cli {

/// One line on standard error, if that is a terminal. A short run never shows it, and it is gone
/// once the bar is destroyed.
class ProgressBar {
public:
    ProgressBar(double start, double end, bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(double time, CollisionCounts collisions);
    /// For a run that waits for rest, whose end is not known: the bar shows the balls asleep.
    void update_sleep(double time, CollisionCounts collisions, std::size_t asleep,
                      std::size_t balls);

private:
    using Clock = std::chrono::steady_clock;

    bool drawing_is_due();
    void draw(double done, double time, const std::string& note, CollisionCounts collisions);

    double start_;
    double end_;
    bool enabled_;
    bool shown_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point next_drawing_;
};

} // namespace carom::cli
