#include <coppice/base/descendants.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <future>
#include <system_error>

namespace coppice {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Cause = Exit::Cause;

constexpr std::uint64_t kept_error_bytes = 1500;

template <class Integer>
Integer checked(Integer result, const char* action) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), action);
    return result;
}

// Stands in for a pipe. It never blocks either side, and needs no reading while the child is timed.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = {})
        : descriptor_(checked(memfd_create("coppice", MFD_CLOEXEC), "cannot make a memory file")) {
        checked(pwrite(descriptor_, bytes.data(), bytes.size(), 0), "cannot fill a memory file");
        fcntl(descriptor_, F_SETFL, O_APPEND);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    int descriptor() const { return descriptor_; }
    std::uint64_t size() const { return lseek(descriptor_, 0, SEEK_END); }
    void clear() const { checked(ftruncate(descriptor_, 0), "cannot clear a memory file"); }

    std::string tail(std::uint64_t most) const {
        const std::uint64_t end = size();
        std::string bytes(std::min(end, most), '\0');
        const auto from = static_cast<off_t>(end - bytes.size());
        bytes.resize(checked(pread(descriptor_, bytes.data(), bytes.size(), from),
                             "cannot read a memory file"));
        return bytes;
    }

private:
    int descriptor_;
};

struct Streams {
    MemoryFile input;
    MemoryFile output;
    MemoryFile errors;
};

// Between fork and exec only async-signal-safe calls are allowed.
[[noreturn]] void exec_child(const Launch& launch, char* const* arguments, const Streams& streams,
                             pid_t parent) {
    // In a session of its own it is spared the terminal's Ctrl-C, which would pass for a crash.
    setsid();
    for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGXFSZ}) signal(number, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    dup2(streams.input.descriptor(), STDIN_FILENO);
    dup2(streams.output.descriptor(), STDOUT_FILENO);
    dup2(streams.errors.descriptor(), STDERR_FILENO);
    if (getppid() == parent && chdir(launch.folder.c_str()) == 0) {
        execv(launch.executable.c_str(), arguments);
    }
    constexpr std::string_view complaint = "it cannot be started; does a script lack its #! line?";
    _exit(write(STDERR_FILENO, complaint.data(), complaint.size()) < 0 ? 126 : 127);
}

class Child {
public:
    Child(const Launch& launch, const Streams& streams) {
        std::vector<char*> arguments;
        arguments.reserve(launch.arguments.size() + 1);
        for (const std::string& word : launch.arguments) {
            arguments.push_back(const_cast<char*>(word.c_str()));
        }
        arguments.push_back(nullptr);
        const pid_t parent = getpid();
        started_ = Clock::now();
        pid_ = checked(fork(), "cannot start a process");
        if (pid_ == 0) exec_child(launch, arguments.data(), streams, parent);
        // It is left unreaped, so that its number cannot pass to another process.
        ended_ = std::async(std::launch::async, [this] {
            siginfo_t info{};
            while (waitid(P_PID, pid_, &info, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
            return age();
        });
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (ended_.valid()) kill(pid_, SIGKILL);
    }

    Clock::duration age() const { return Clock::now() - started_; }

    bool ends_within(std::chrono::milliseconds patience) const {
        return ended_.wait_for(patience) == std::future_status::ready;
    }

    void ask_to_end(std::chrono::milliseconds grace) const {
        kill(pid_, SIGTERM);
        ends_within(grace);
    }

    Exit reap() {
        kill(-pid_, SIGKILL);
        kill(pid_, SIGKILL);
        const std::chrono::duration<double> seconds = ended_.get();
        int status = 0;
        rusage usage{};
        while (wait4(pid_, &status, 0, &usage) < 0 && errno == EINTR) continue;
        return {.cause = WIFEXITED(status) ? Cause::exited : Cause::signalled,
                .code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                .seconds = seconds.count(),
                .cpu_seconds = cpu_seconds_of(usage),
                .peak_memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
    }

private:
    Clock::time_point started_;
    pid_t pid_ = 0;
    std::future<Clock::duration> ended_;
};

// Waits until the child ends, which gives nothing, or passes a limit.
std::optional<Cause> watch(const Child& child, const Launch& launch, const Streams& streams,
                           const Descendants& descendants, const std::stop_token& stop) {
    while (!child.ends_within(launch.memory_limit ? 10ms : 25ms)) {
        if (stop.stop_requested()) return Cause::signalled;
        if (child.age() > launch.time_limit) return Cause::time_limit;
        if (streams.output.size() > max_output_bytes) return Cause::output_limit;
        if (streams.errors.size() > max_output_bytes) streams.errors.clear();
        if (launch.memory_limit && descendants.resident_bytes() > *launch.memory_limit) {
            return Cause::memory_limit;
        }
    }
    if (streams.output.size() > max_output_bytes) return Cause::output_limit;
    return std::nullopt;
}

// Since boot.
std::optional<std::string> out_of_memory_kills() { return value_in("/proc/vmstat", "oom_kill "); }

bool is_executable(const std::filesystem::path& file) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(file, unreadable) && access(file.c_str(), X_OK) == 0;
}

}  // namespace

Exit run_process(const Launch& launch, const std::stop_token& stop) {
    if (stop.stop_requested()) throw Interrupted();
    const Streams streams{MemoryFile(launch.input), MemoryFile(), MemoryFile()};
    const std::optional<std::string> earlier_oom_kills = out_of_memory_kills();
    const Descendants descendants;
    Child child(launch, streams);
    const std::optional<Cause> limit = watch(child, launch, streams, descendants, stop);
    if (limit) child.ask_to_end(launch.grace);
    Exit exit = child.reap();
    if (stop.stop_requested()) throw Interrupted();

    if (limit) {
        exit.cause = *limit;
    } else if (exit.cause == Cause::signalled && exit.code == SIGKILL &&
               out_of_memory_kills() != earlier_oom_kills) {
        exit.cause = Cause::memory_limit;
    }
    exit.output = streams.output.tail(max_output_bytes);
    exit.errors = streams.errors.tail(kept_error_bytes);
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
