#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/notes.hpp>

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <set>
#include <sstream>

namespace coppice::bench {
namespace {

constexpr std::string_view host_mark = "@coppice-host ";
constexpr std::string_view progress_mark = "\n@coppice-progress ";

// In one unbuffered write, so that it survives a crash and is not mixed with another rank's.
void send_note(std::string_view note) {
    or_throw(TEMP_FAILURE_RETRY(write(STDOUT_FILENO, note.data(), note.size())),
             "cannot report to the parent process");
}

}  // namespace

void pass_milestone() { send_note(milestone_mark); }

void note_progress(const SearchProgress& progress) {
    std::string note = fmt::format("{}{} {}", progress_mark, progress.nodes, progress.seconds);
    if (const auto& forecast = progress.forecast) {
        note += fmt::format(" {} {} {} {} {:d}", forecast->share_done, forecast->seconds_left,
                            forecast->least_seconds_left, forecast->most_seconds_left,
                            forecast->may_end_sooner);
    }
    send_note(note + '\n');
}

std::optional<SearchProgress> last_progress(std::string_view output) {
    if (output.size() < 2 || output.back() != '\n') return std::nullopt;
    output.remove_prefix(std::min(output.rfind('\n', output.size() - 2), output.size()));
    if (!output.starts_with(progress_mark)) return std::nullopt;
    std::istringstream numbers(std::string(output.substr(progress_mark.size())));
    SearchProgress progress;
    SearchProgress::Forecast forecast;
    numbers >> progress.nodes >> progress.seconds >> forecast.share_done >> forecast.seconds_left >>
        forecast.least_seconds_left >> forecast.most_seconds_left >> forecast.may_end_sooner;
    if (numbers) progress.forecast = forecast;
    return progress;
}

void note_host() {
    utsname system{};
    uname(&system);
    send_note(fmt::format("\n{}{}\n", host_mark, system.nodename));
}

std::optional<int> count_hosts(std::string_view output) {
    std::set<std::string> hosts;
    for (const std::string& line : split(output, '\n')) {
        if (line.starts_with(host_mark)) hosts.insert(line);
    }
    return hosts.empty() ? std::nullopt : std::optional(static_cast<int>(hosts.size()));
}

}  // namespace coppice::bench
