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
    void wipe() const;

private:
    bool visible_;
    bool shown_ = false;
};

// One search's share done and time left: on a terminal, or as a plain line now and then in a log.
class SearchMeter {
public:
    // The lines of a log are at least this far apart.
    static constexpr std::chrono::seconds first_log_interval{10};

    bool is_on_terminal() const { return line_.is_visible(); }
    void show(const SearchProgress& progress, std::string_view prefix = "");

private:
    StatusLine line_;
    std::chrono::steady_clock::time_point last_logged_ = std::chrono::steady_clock::now();
    std::chrono::seconds log_interval_ = first_log_interval;
};

// A bar with the time left on a terminal, and a plain line now and then in a log.
class ProgressMeter {
public:
    void operator()(const bench::Progress& progress);

    // Of a long search within the present step.
    void operator()(const SearchProgress& progress);

private:
    using Clock = std::chrono::steady_clock;

    StatusLine line_;
    SearchMeter search_;
    bench::Progress last_;
    bench::Progress start_;  // of this phase: what was done before a resume says nothing of speed
    Clock::time_point started_;
    Clock::time_point last_shown_ = Clock::now();
    std::chrono::seconds log_interval_ = SearchMeter::first_log_interval;
};

}  // namespace coppice::cli
