#include <coppice/base/units.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/progress.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wipe_line = "\r\x1b[K";

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string rough_time(double seconds) {
    return seconds < 90 ? fmt::format("{:.0f} s", std::max(seconds, 1.0)) : format_seconds(seconds);
}

bool can_rewrite_lines() {
    const char* const terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

StatusLine::StatusLine() : visible_(can_rewrite_lines()) {}

StatusLine::~StatusLine() {
    if (shown_) write_error(wipe_line);
}

void StatusLine::show(std::string_view text) {
    if (!visible_) return;
    // A line that wrapped could not be wiped.
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    write_error(fmt::format("{}{:.{}}", wipe_line, text, size.ws_col > 0 ? size.ws_col - 1 : 79));
    shown_ = true;
}

void ProgressMeter::operator()(const bench::Progress& progress) {
    const Clock::time_point now = Clock::now();
    if (progress.phase != start_.phase) {
        start_ = progress;
        started_ = now;
    } else if (line_.is_visible() && now - last_shown_ < 100ms) {
        return;
    }
    if (!line_.is_visible() && now - last_shown_ < log_interval_) return;
    last_shown_ = now;

    std::string counts = fmt::format("{}/{}", progress.done, progress.total);
    if (progress.done > start_.done) {
        const double each = std::chrono::duration<double>(now - started_).count() /
                            static_cast<double>(progress.done - start_.done);
        counts += ", ETA " + rough_time(each * static_cast<double>(progress.total - progress.done));
    }
    if (!line_.is_visible()) {
        log_interval_ = std::min<std::chrono::seconds>(2 * log_interval_, 5min);
        return print_error(fmt::format("{}: {}", progress.phase, counts));
    }
    constexpr std::size_t bar_width = 30;
    const std::string bar(bar_width * progress.done / std::max<std::uint64_t>(progress.total, 1),
                          '#');
    line_.show(fmt::format("{} [{:.<{}}] {}", progress.phase, bar, bar_width, counts));
}

}  // namespace coppice::cli
