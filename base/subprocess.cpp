#include <coppice/base/child.hpp>
#include <coppice/base/descendants.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>

#include <unistd.h>

#include <csignal>
#include <cstring>

namespace coppice {
namespace {

using namespace std::chrono_literals;
using Cause = Exit::Cause;

constexpr std::size_t kept_error_bytes = 1500;

// Enforces one child's limits, and collects what it prints.
class Supervision {
public:
    explicit Supervision(const Launch& launch) : launch_(launch), child_(launch) {}

    // Waits until the child ends, which gives nothing, or passes a limit.
    std::optional<Cause> watch(const std::stop_token& stop) {
        const auto tick = launch_.memory_limit ? 10ms : 25ms;
        // A child that is printing must not be left waiting at a full pipe.
        for (bool is_printing = false; !child_.ends_within(is_printing ? 1ms : tick);) {
            is_printing = collect();
            if (stop.stop_requested()) return Cause::signalled;
            if (is_late()) return Cause::time_limit;
            if (exit_.output.size() > max_output_bytes) return Cause::output_limit;
            if (!launch_.memory_limit && !launch_.samples_descendants) continue;
            // Until its exec, the child holds this process's memory.
            if (child_.has_left_fork()) descendants_.sample();
            if (launch_.memory_limit && descendants_.usage().sampled_bytes > launch_.memory_limit) {
                return Cause::memory_limit;
            }
        }
        return std::nullopt;
    }

    Exit finish(std::optional<Cause> limit) {
        if (limit) child_.ask_to_end(launch_.grace);
        child_.reap(exit_);
        descendants_.end();
        collect();
        const Descendants::Usage& usage = descendants_.usage();
        exit_.cpu_seconds += usage.cpu_seconds;
        exit_.sampled_memory_bytes = usage.sampled_bytes;
        exit_.peak_memory_bytes =
            std::max({exit_.peak_memory_bytes, usage.sampled_bytes, usage.largest_process_bytes});
        exit_.was_suspended = exit_.was_suspended || usage.one_was_stopped;
        if (exit_.output.size() > max_output_bytes) exit_.cause = Cause::output_limit;
        if (limit) exit_.cause = *limit;
        return std::move(exit_);
    }

private:
    // Gives false if nothing was printed.
    bool collect() {
        const std::size_t earlier = exit_.output.size();
        const std::size_t bytes =
            child_.output().read_into(exit_.output) + child_.errors().read_into(exit_.errors);
        exit_.errors.erase(0, std::max(exit_.errors.size(), kept_error_bytes) - kept_error_bytes);
        if (!launch_.milestone.empty()) note_milestones(earlier);
        if (launch_.on_output && exit_.output.size() > earlier) launch_.on_output(exit_.output);
        return bytes > 0;
    }

    void note_milestones(std::size_t earlier_bytes) {
        const std::string& mark = launch_.milestone;
        // One may straddle two reads.
        std::size_t at = earlier_bytes - std::min(earlier_bytes, mark.size() - 1);
        for (; (at = exit_.output.find(mark, at)) != std::string::npos; at += mark.size()) {
            ++exit_.milestones;
            age_at_milestone_ = child_.age();
        }
    }

    bool is_late() const {
        const bool is_starting = !launch_.milestone.empty() && exit_.milestones == 0;
        return child_.age() - age_at_milestone_ >
               (is_starting ? launch_.start_limit : launch_.time_limit);
    }

    const Launch& launch_;
    Descendants descendants_;
    Child child_;
    Exit exit_;
    std::chrono::nanoseconds age_at_milestone_{};
};

// Since boot.
std::optional<std::string> out_of_memory_kills() { return value_in("/proc/vmstat", "oom_kill "); }

bool is_executable(const std::filesystem::path& file) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(file, unreadable) && access(file.c_str(), X_OK) == 0;
}

}  // namespace

Exit run_process(const Launch& launch, const std::stop_token& stop) {
    if (stop.stop_requested()) throw Interrupted();
    const std::optional<std::string> earlier_oom_kills = out_of_memory_kills();
    Supervision supervision(launch);
    Exit exit = supervision.finish(supervision.watch(stop));
    if (stop.stop_requested()) throw Interrupted();
    if (exit.cause == Cause::signalled && exit.code == SIGKILL &&
        out_of_memory_kills() != earlier_oom_kills) {
        exit.cause = Cause::memory_limit;
    }
    return exit;
}

std::string describe(const Exit& exit) {
    const std::string errors = exit.errors.substr(0, exit.errors.find_last_not_of(" \n") + 1);
    const std::string said = errors.empty() ? "" : ": " + errors;
    switch (exit.cause) {
        case Cause::exited: return fmt::format("it exited with status {}{}", exit.code, said);
        case Cause::signalled:
            return fmt::format("it was killed by signal {} ({}){}", exit.code, strsignal(exit.code),
                               said);
        case Cause::time_limit: return "it was killed for running past the time limit" + said;
        case Cause::memory_limit: return "it was killed for using too much memory";
        case Cause::output_limit: break;
    }
    return fmt::format("it printed more than {} MiB", max_output_bytes >> 20);
}

std::filesystem::path find_executable(const std::string& name,
                                      const std::filesystem::path& folder) {
    if (name.find('/') != std::string::npos) {
        if (is_executable(folder / name)) return absolute(folder / name);
        throw UserError("{} is not an executable file; check the path and its permissions",
                        quote(name));
    }
    const char* const path = std::getenv("PATH");
    for (const std::filesystem::path entry : split(path == nullptr ? "" : path, ':')) {
        if (!entry.empty() && is_executable(entry / name)) return absolute(entry / name);
    }
    throw UserError(
        "there is no program {} on the PATH; install it, write ./NAME for a local file, and give "
        "each argument as a word of its own",
        quote(name));
}

}  // namespace coppice
