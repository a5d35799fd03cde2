#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/notes.hpp>

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <set>

namespace coppice::bench {
namespace {

constexpr std::string_view host_mark = "@coppice-host ";

// In one unbuffered write, so that it survives a crash and is not mixed with another rank's.
void send_note(std::string_view note) {
    or_throw(TEMP_FAILURE_RETRY(write(STDOUT_FILENO, note.data(), note.size())),
             "cannot report to the parent process");
}

}  // namespace

void pass_checkpoint() { send_note(checkpoint_mark); }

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
