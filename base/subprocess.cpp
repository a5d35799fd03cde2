#include <coppice/base/child.hpp>
#include <coppice/base/descendants.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>

#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

namespace coppice {
namespace {

using namespace std::chrono_literals;
using Cause = Exit::Cause;

std::string_view end_of(std::string_view text, std::size_t bytes) {
    return text.substr(text.size() - std::min(text.size(), bytes));
}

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
            if (has_flooded()) return Cause::output_limit;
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
        if (limit == Cause::time_limit && launch_.last_words > 0ms) hear_last_words();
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
        if (has_flooded()) exit_.cause = Cause::output_limit;
        if (limit) exit_.cause = *limit;
        return std::move(exit_);
    }

private:
    // Gives false if nothing was printed.
    bool collect() {
        const std::size_t earlier = exit_.output.size();
        const std::size_t bytes =
            child_.output().read_into(exit_.output) + child_.errors().read_into(exit_.errors);
        exit_.errors.erase(
            0, exit_.errors.size() - end_of(exit_.errors, launch_.kept_error_bytes).size());
        if (launch_.on_line) pass_lines(earlier);
        return bytes > 0;
    }

    void pass_lines(std::size_t first_new) {
        std::string& output = exit_.output;
        std::size_t start = 0;
        for (std::size_t end = output.find('\n', first_new); end != std::string::npos;
             end = output.find('\n', start)) {
            if (launch_.on_line(std::string_view(output).substr(start, end - start)))
                restarted_ = child_.age();
            start = end + 1;
        }
        output.erase(0, start);
    }

    // A wrapper script may die at once, so the end of the output is what to wait for.
    void hear_last_words() {
        child_.ask_group_to_end();
        const std::chrono::nanoseconds deadline = child_.age() + launch_.last_words;
        while (child_.may_print() && child_.age() < deadline && !has_flooded()) {
            if (!collect()) std::this_thread::sleep_for(1ms);
        }
    }

    // A line may hold the whole output of another process, escaped.
    bool has_flooded() const {
        return exit_.output.size() > max_output_bytes * (launch_.on_line ? 8 : 1);
    }

    bool is_late() const {
        if (launch_.on_line && !restarted_) return child_.age() > launch_.start_limit;
        return child_.age() - restarted_.value_or(0ns) > launch_.time_limit;
    }

    const Launch& launch_;
    Descendants descendants_;
    Child child_;
    Exit exit_;
    std::optional<std::chrono::nanoseconds> restarted_;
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
    std::string errors(end_of(exit.errors, Launch().kept_error_bytes));
    errors.erase(errors.find_last_not_of(" \n") + 1);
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
