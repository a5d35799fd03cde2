// Runs another process under limits, and leaves nothing of it behind.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace coppice {

inline constexpr std::uint64_t max_output_bytes = 16 << 20;

struct Launch {
    std::filesystem::path executable;
    std::vector<std::string> arguments;  // from argv[0]
    std::filesystem::path folder = ".";
    std::string input;
    std::chrono::nanoseconds time_limit = std::chrono::nanoseconds::max();
    std::optional<std::uint64_t> memory_limit;  // resident bytes, of it and its descendants
    std::chrono::milliseconds grace{};          // between SIGTERM and SIGKILL
};

struct Exit {
    enum class Cause { exited, signalled, time_limit, memory_limit, output_limit };

    Cause cause = Cause::exited;
    int code = 0;  // the exit status, or the signal
    std::string output;
    std::string errors;  // the end of its standard error
    double seconds = 0;
    double cpu_seconds = 0;
    std::uint64_t peak_memory_bytes = 0;

    bool succeeded() const { return cause == Cause::exited && code == 0; }
};

// Returns once the process and all its descendants are gone. Throws Interrupted on a stop request.
// If this process is killed meanwhile, the child gets SIGTERM. Only one call may run at a time.
Exit run_process(const Launch& launch, const std::stop_token& stop);

// "killed by SIGSEGV", "exited with status 3: ...".
std::string describe(const Exit& exit);

// A name with a slash is taken from `folder`, any other from PATH. Throws UserError.
std::filesystem::path find_executable(const std::string& name, const std::filesystem::path& folder);

}  // namespace coppice
