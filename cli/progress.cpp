#include <coppice/base/units.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/progress.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wipe_line = "\r\x1b[K";

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::chrono::seconds next_log_interval(std::chrono::seconds last) {
    return std::min<std::chrono::seconds>(2 * last, 5min);
}

std::string rough_time(double seconds) {
    return seconds < 90 ? fmt::format("{:.0f} s", std::max(seconds, 1.0))
                        : format_seconds(seconds, 2);
}

// Rounded down, so that nothing is 100% done before it ends.
std::string describe(const SearchProgress::Forecast& forecast) {
    const double percent = 100 * forecast.share_done;
    const int decimals = percent < 1 || percent >= 99 ? 1 : 0;
    const double scale = std::pow(10, decimals);
    return fmt::format(
        "{}{:.{}f}% done, {} {} left ({} to {})", forecast.may_end_sooner ? "at least " : "",
        std::floor(percent * scale) / scale, decimals,
        forecast.may_end_sooner ? "at most" : "about", rough_time(forecast.seconds_left),
        rough_time(forecast.least_seconds_left), rough_time(forecast.most_seconds_left));
}

std::string describe(const SearchProgress& progress) {
    const auto nodes = static_cast<double>(progress.nodes);
    std::optional<ObjectiveValue> best = progress.objective;
    if (progress.real_objective) best = progress.real_objective;
    // A narrow terminal cuts the end off.
    return fmt::format(
        "{}; {}{} nodes/s, {} nodes in {}",
        progress.forecast ? describe(*progress.forecast) : "cannot tell the time left",
        best ? "best " + format_objective(*best) + "; " : "",
        format_count(nodes / progress.seconds), format_count(nodes),
        format_seconds(progress.seconds));
}

bool can_rewrite_lines() {
    const char* const terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

StatusLine::StatusLine() : visible_(can_rewrite_lines()) {}

StatusLine::~StatusLine() {
    if (shown_) wipe();
}

void StatusLine::wipe() const {
    if (visible_) write_error(wipe_line);
}

void StatusLine::show(std::string_view text) {
    if (!visible_) return;
    // A line that wrapped could not be wiped.
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    write_error(fmt::format("{}{:.{}}", wipe_line, text, size.ws_col > 0 ? size.ws_col - 1 : 79));
    shown_ = true;
}

void SearchMeter::show(const SearchProgress& progress, std::string_view prefix) {
    const std::string text = std::string(prefix) + describe(progress);
    if (line_.is_visible()) return line_.show(text);
    const auto now = std::chrono::steady_clock::now();
    if (now - last_logged_ < log_interval_) return;
    last_logged_ = now;
    log_interval_ = next_log_interval(log_interval_);
    print_error(text);
}

void ProgressMeter::operator()(const SearchProgress& progress) {
    search_.show(progress, fmt::format("{} {}/{}: ", last_.phase, last_.done + 1, last_.total));
}

void ProgressMeter::operator()(const bench::Progress& progress) {
    last_ = progress;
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
        log_interval_ = next_log_interval(log_interval_);
        return print_error(fmt::format("{}: {}", progress.phase, counts));
    }
    constexpr std::size_t bar_width = 30;
    const std::string bar(bar_width * progress.done / std::max<std::uint64_t>(progress.total, 1),
                          '#');
    line_.show(fmt::format("{} [{:.<{}}] {}", progress.phase, bar, bar_width, counts));
}

}  // namespace coppice::cli
