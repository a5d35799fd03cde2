#include <coppice/base/child.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

namespace coppice {
namespace {

// The most that Linux allows by default. Any answer fits, so its writer never waits for a reader.
constexpr int pipe_bytes = 1 << 20;

// All that a child needs is made beforehand: between fork and exec it must not allocate.
struct Exec {
    const Launch& launch;
    std::array<int, 3> streams;
    int error_pipe;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    pid_t parent = getpid();
};

std::vector<char*> arguments_of(const Launch& launch) {
    std::vector<char*> arguments;
    arguments.reserve(launch.arguments.size() + 1);
    for (const std::string& word : launch.arguments) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    return arguments;
}

std::vector<char*> environment_of(const Launch& launch) {
    const std::string& hidden = launch.hidden_variables;
    std::vector<char*> environment;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!hidden.empty() && std::string_view(*variable).starts_with(hidden)) continue;
        environment.push_back(*variable);
    }
    environment.push_back(nullptr);
    return environment;
}

[[noreturn]] void become(const Exec& exec) {
    // In a session of its own it is spared the terminal's Ctrl-C, which would pass for a crash.
    setsid();
    for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGXFSZ}) signal(number, SIG_DFL);
    const sigset_t none{};
    sigprocmask(SIG_SETMASK, &none, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        dup2(exec.streams[stream], stream);
    }
    if (exec.launch.output_descriptor != STDOUT_FILENO) {
        dup2(STDOUT_FILENO, exec.launch.output_descriptor);
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    }
    if (getppid() == exec.parent && chdir(exec.launch.folder.c_str()) == 0) {
        execve(exec.launch.executable.c_str(), exec.arguments.data(), exec.environment.data());
    }
    const auto error = static_cast<unsigned char>(errno);
    _exit(write(exec.error_pipe, &error, 1) < 0 ? 126 : 127);
}

[[noreturn]] void throw_exec_error(const Launch& launch, int error) {
    const bool is_in_the_file = error == ENOEXEC || error == ENOENT;
    throw std::system_error(
        error, std::generic_category(),
        fmt::format("cannot start {}{}", quote(launch.arguments.front()),
                    is_in_the_file ? " (if it is a script, check its #! line)" : ""));
}

}  // namespace

Pipe::Pipe() {
    std::array<int, 2> ends{};
    or_throw(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    reading_end_.reset(ends[0]);
    writing_end_.reset(ends[1]);
    fcntl(ends[0], F_SETPIPE_SZ, pipe_bytes);
}

std::size_t Pipe::read_into(std::string& text) const {
    int waiting = 0;
    or_throw(ioctl(reading_end_.number(), FIONREAD, &waiting), "cannot read a pipe");
    const std::size_t earlier = text.size();
    text.resize(earlier + waiting);
    return or_throw(read(reading_end_.number(), &text[earlier], waiting), "cannot read a pipe");
}

bool Pipe::has_writer() const {
    pollfd end{.fd = reading_end_.number()};
    return poll(&end, 1, 0) <= 0;
}

Child::Child(const Launch& launch) : launch_(launch) {
    // Input from a file needs no feeding while the child is timed.
    const Descriptor input(
        or_throw(memfd_create("coppice", MFD_CLOEXEC), "cannot make a memory file"));
    for (std::size_t done = 0; done < launch.input.size();) {
        done += or_throw(pwrite(input.number(), &launch.input[done], launch.input.size() - done,
                                static_cast<off_t>(done)),
                         "cannot fill a memory file");
    }
    const Exec exec{launch,
                    {input.number(), output_.writing_end(), errors_.writing_end()},
                    exec_error_.writing_end(),
                    arguments_of(launch),
                    environment_of(launch)};
    started_ = std::chrono::steady_clock::now();
    pid_ = or_throw(fork(), "cannot start a process");
    if (pid_ == 0) become(exec);
    lifetime_ = std::async(std::launch::async, [this] { return wait_for_end(); });
    for (Pipe* pipe : {&output_, &errors_, &exec_error_}) pipe->close_writing_end();
}

Child::~Child() {
    if (lifetime_.valid()) kill(pid_, SIGKILL);
}

// The child is left unreaped, so that its number cannot pass to another process.
std::chrono::nanoseconds Child::wait_for_end() {
    const auto wait_for = [this](int events) {
        siginfo_t info{};
        while (waitid(P_PID, pid_, &info, events | WNOWAIT) < 0 && errno == EINTR) continue;
        return info.si_code;
    };
    const int event = wait_for(WEXITED | WSTOPPED | WCONTINUED);
    was_suspended_ = event == CLD_STOPPED || event == CLD_CONTINUED;
    if (was_suspended_) wait_for(WEXITED);
    return age();
}

bool Child::ends_within(std::chrono::milliseconds patience) const {
    return lifetime_.wait_for(patience) == std::future_status::ready;
}

void Child::ask_to_end(std::chrono::milliseconds grace) const {
    kill(pid_, SIGTERM);
    ends_within(grace);
}

void Child::ask_group_to_end() const { kill(-pid_, SIGTERM); }

void Child::reap(Exit& exit) {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);
    exit.seconds = std::chrono::duration<double>(lifetime_.get()).count();
    int status = 0;
    rusage usage{};
    or_throw(TEMP_FAILURE_RETRY(wait4(pid_, &status, 0, &usage)), "cannot wait for a process");
    if (std::string error; exec_error_.read_into(error) > 0) {
        throw_exec_error(launch_, static_cast<unsigned char>(error.front()));
    }
    exit.cause = WIFEXITED(status) ? Exit::Cause::exited : Exit::Cause::signalled;
    exit.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    exit.cpu_seconds = cpu_seconds_of(usage);
    exit.peak_memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
    exit.was_suspended = was_suspended_;
}

}  // namespace coppice
