#include <coppice/bench/fingerprint.hpp>
#include <coppice/bench/running/machine.hpp>
#include <coppice/bench/solving/instances.hpp>

#include <fmt/format.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <build_facts>
#include <fstream>
#include <sstream>

namespace coppice::bench {
namespace {

// The rest of the first line that starts with `label`, without a colon or padding.
std::optional<std::string> value_in(const char* file, std::string_view label) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(label)) continue;
        const std::string_view rest = trim(std::string_view(line).substr(label.size()));
        return std::string(trim(rest.substr(rest.starts_with(':') ? 1 : 0)));
    }
    return std::nullopt;
}

double busy_ticks(std::istream& counters) {
    enum { user, nice, system, idle, iowait, irq, softirq, steal, count };
    std::array<double, count> ticks{};
    for (double& value : ticks) counters >> value;
    return ticks[user] + ticks[nice] + ticks[system] + ticks[irq] + ticks[softirq] + ticks[steal];
}

}  // namespace

results::Machine describe_machine() {
    utsname system{};
    uname(&system);
    results::Machine machine{
        .cpu = value_in("/proc/cpuinfo", "model name").value_or(system.machine),
        .usable_cores = usable_cores(),
        .memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
        .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
        .governor = value_in("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "")};
    if (double load = 0; getloadavg(&load, 1) == 1) machine.load = load;
    return machine;
}

results::Build describe_build(bool host_is_optimised) {
#ifdef __OPTIMIZE__
    const bool optimised = build_flags.find("-fsanitize") == std::string_view::npos;
#else
    const bool optimised = false;
#endif
    std::ostringstream program;
    program << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
    return {.version = std::string(build_version),
            .commit = std::string(build_commit),
            .compiler = std::string(build_compiler),
            .flags = std::string(trim(build_flags)),
            .optimised = optimised && host_is_optimised,
            .fingerprint = short_fingerprint(program.view())};
}

std::string version_line() { return fmt::format("{} (commit {})", build_version, build_commit); }

double cpu_seconds_of(const rusage& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double others_cpu_seconds() {
    cpu_set_t usable;
    CPU_ZERO(&usable);
    sched_getaffinity(0, sizeof usable, &usable);
    double ticks = 0;
    std::ifstream lines("/proc/stat");
    for (std::string line; std::getline(lines, line) && line.starts_with("cpu");) {
        if (line.starts_with("cpu ")) continue;
        std::istringstream counters(line.substr(3));
        if (int core = 0; counters >> core && CPU_ISSET(core, &usable))
            ticks += busy_ticks(counters);
    }
    rusage self{};
    rusage children{};
    getrusage(RUSAGE_SELF, &self);
    getrusage(RUSAGE_CHILDREN, &children);
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK)) - cpu_seconds_of(self) -
           cpu_seconds_of(children);
}

std::uint64_t out_of_memory_kills() {
    return std::stoull(value_in("/proc/vmstat", "oom_kill ").value_or("0"));
}

std::optional<std::uint64_t> peak_memory_bytes() {
    const std::optional<std::string> kibibytes = value_in("/proc/self/status", "VmHWM");
    return kibibytes ? std::optional(std::stoull(*kibibytes) * 1024) : std::nullopt;
}

}  // namespace coppice::bench
