// Results go to standard output, and everything else to standard error.
#pragma once

#include <coppice/bench/running/runner.hpp>

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::cli {

// These throw std::system_error if the write fails.
void print(std::string_view text);
void flush_output();

// A line on standard error.
void tell(std::string_view message);

// Columns two spaces apart, with the last wrapped to fit a hundred.
using Rows = std::vector<std::vector<std::string>>;
std::string columns(const Rows& rows, std::size_t indent = 0);

// "1 instance", "2 instances"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});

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
    void update(const bench::Progress& progress);

private:
    using Clock = std::chrono::steady_clock;

    StatusLine line_;
    bench::Progress start_;  // of this phase: what was done before a resume says nothing of speed
    Clock::time_point started_;
    Clock::time_point last_shown_ = Clock::now();
    std::chrono::seconds log_interval_{10};
};

}  // namespace coppice::cli
