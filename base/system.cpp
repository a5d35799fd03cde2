#include <coppice/base/system.hpp>
#include <coppice/base/unicode.hpp>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace coppice {

std::optional<std::string> value_in(const std::filesystem::path& file, std::string_view label) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(label)) continue;
        const std::string_view rest = trim(std::string_view(line).substr(label.size()));
        return std::string(trim(rest.substr(rest.starts_with(':') ? 1 : 0)));
    }
    return std::nullopt;
}

double cpu_seconds_of(const rusage& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

std::chrono::nanoseconds cpu_time(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

CorePin::CorePin(const std::function<bool()>& test) {
    constexpr std::size_t bytes = sizeof usable_;
    sched_getaffinity(0, bytes, usable_.data());
    for (std::size_t core = 0; core < 8 * bytes && !has_found_one_; ++core) {
        if (!CPU_ISSET_S(core, bytes, usable_.data())) continue;
        decltype(usable_) one{};
        CPU_SET_S(core, bytes, one.data());
        has_found_one_ = sched_setaffinity(0, bytes, one.data()) == 0 && test();
    }
}

CorePin::~CorePin() { sched_setaffinity(0, sizeof usable_, usable_.data()); }

std::optional<std::uint64_t> peak_memory_bytes() {
    const std::optional<std::string> kibibytes = value_in("/proc/self/status", "VmHWM");
    return kibibytes ? std::optional(std::stoull(*kibibytes) * 1024) : std::nullopt;
}

bool passes_in_a_copy(const std::function<bool()>& test, unsigned limit_seconds) {
    const pid_t copy = fork();
    if (copy == 0) {
        const int nowhere = open("/dev/null", O_WRONLY);
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
        alarm(limit_seconds);
        try {
            _exit(test() ? 0 : 1);
        } catch (...) {
            _exit(1);
        }
    }
    int status = 0;
    return copy > 0 && TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) == copy && status == 0;
}

}  // namespace coppice
