#include <coppice/cli/console.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;
using results::display_width;

constexpr std::size_t page_width = 100;
constexpr std::string_view wipe_line = "\r\x1b[K";

void check_output() {
    if (std::ferror(stdout) == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string wrapped(const std::string& text, std::size_t margin) {
    std::string lines;
    std::size_t column = margin;
    std::istringstream words(text);
    for (std::string word; words >> word; column += display_width(word)) {
        if (!lines.empty() && ++column + display_width(word) > page_width) {
            lines += '\n' + std::string(margin, ' ');
            column = margin;
        } else if (!lines.empty()) {
            lines += ' ';
        }
        lines += word;
    }
    return lines;
}

std::string rough_time(double seconds) {
    return seconds < 90 ? fmt::format("{:.0f} s", std::max(seconds, 1.0))
                        : results::format_seconds(seconds);
}

bool can_rewrite_lines() {
    const char* const terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    check_output();
}

void flush_output() {
    std::fflush(stdout);
    check_output();
}

void tell(std::string_view message) {
    std::fflush(stdout);
    write_error(fmt::format("{}\n", message));
}

std::string columns(const Rows& rows, std::size_t indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], display_width(row[i]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line(indent, ' ');
        for (std::size_t i = 0; i + 1 < row.size(); ++i) {
            line += row[i] + std::string(widths[i] - display_width(row[i]) + 2, ' ');
        }
        line += wrapped(row.back(), display_width(line));
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    if (count == 1) return fmt::format("1 {}", one);
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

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

void ProgressMeter::update(const bench::Progress& progress) {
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
        return tell(fmt::format("{}: {}", progress.phase, counts));
    }
    constexpr std::size_t bar_width = 30;
    const std::string bar(bar_width * progress.done / std::max<std::uint64_t>(progress.total, 1),
                          '#');
    line_.show(fmt::format("{} [{:.<{}}] {}", progress.phase, bar, bar_width, counts));
}

}  // namespace coppice::cli
