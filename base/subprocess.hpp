// Runs another process under limits, and leaves nothing of it behind.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

inline constexpr std::uint64_t max_output_bytes = 16 << 20;

struct Launch {
    std::filesystem::path executable;
    std::vector<std::string> arguments;  // from argv[0]
    std::filesystem::path folder = ".";
    std::string input;
    std::chrono::nanoseconds time_limit = std::chrono::nanoseconds::max();
    std::optional<std::uint64_t> memory_limit;  // of it and its descendants, as Descendants counts
    std::chrono::milliseconds grace{};          // between SIGTERM and SIGKILL
    // At the time limit, its whole group gets SIGTERM, and up to this long to finish printing.
    std::chrono::milliseconds last_words{};
    std::size_t kept_error_bytes = 1500;
    bool samples_descendants = false;  // even with no memory limit
    std::string hidden_variables;      // it inherits none whose name starts with this

    // Which of its descriptors is read as its output. With another, standard output is discarded.
    int output_descriptor = 1;

    // If set, this takes the output, a line at a time. It returns true to start the time limit
    // anew, and `start_limit` holds until it first does.
    std::function<bool(std::string_view line)> on_line;
    std::chrono::nanoseconds start_limit{};
};

struct Exit {
    enum class Cause { exited, signalled, time_limit, memory_limit, output_limit };

    Cause cause = Cause::exited;
    int code = 0;  // the exit status, or the signal
    std::string output;
    std::string errors;  // the end of its standard error
    double seconds = 0;
    double cpu_seconds = 0;  // with its descendants'
    // The largest sample, or the peak of any one process. The kernel counts in that peak what the
    // caller held at the fork, so a large caller should use the samples alone.
    std::uint64_t peak_memory_bytes = 0;
    std::uint64_t sampled_memory_bytes = 0;
    bool was_suspended = false;  // it, or a descendant when sampled, was stopped by a signal

    bool succeeded() const { return cause == Cause::exited && code == 0; }
};

// Returns once the process and all its descendants are gone. Throws Interrupted on a stop request,
// and std::system_error if the process cannot be started.
// If this process is killed meanwhile, the child gets SIGTERM. Only one call may run at a time.
Exit run_process(const Launch& launch, const std::stop_token& stop);

// "it was killed by signal 11 (Segmentation fault)", "it exited with status 3: ...".
std::string describe(const Exit& exit);

// A name with a slash is taken from `folder`, any other from PATH. Throws UserError.
std::filesystem::path find_executable(const std::string& name, const std::filesystem::path& folder);

}  // namespace coppice
