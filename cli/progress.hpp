// How far a command has got, on standard error.
#pragma once

#include <coppice/bench/run/runner.hpp>

#include <chrono>
#include <string_view>

namespace coppice::cli {

// A line that is rewritten in place, and wiped at the end. It shows only on a terminal.
class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine();

    bool is_visible() const { return visible_; }
    void show(std::string_view text);

private:
    bool visible_;
    bool shown_ = false;
};

// A bar with the time left on a terminal, and a plain line now and then in a log.
class ProgressMeter {
public:
    void operator()(const bench::Progress& progress);

private:
    using Clock = std::chrono::steady_clock;

    StatusLine line_;
    bench::Progress start_;  // of this phase: what was done before a resume says nothing of speed
    Clock::time_point started_;
    Clock::time_point last_shown_ = Clock::now();
    std::chrono::seconds log_interval_{10};
};

}  // namespace coppice::cli
