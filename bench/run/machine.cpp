#include <coppice/base/fingerprint.hpp>
#include <coppice/base/recorded_flags.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/parallel/options.hpp>

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <build_facts>
#include <fstream>
#include <sstream>

namespace coppice::bench {

std::optional<std::string> cpu_named_in(const std::filesystem::path& cpuinfo) {
    if (auto name = value_in(cpuinfo, "model name")) return name;
    // Arm processors have no name there, only the numbers of their maker and their design.
    const auto implementer = value_in(cpuinfo, "CPU implementer");
    const auto part = value_in(cpuinfo, "CPU part");
    if (!implementer || !part) return std::nullopt;
    return fmt::format("Arm (implementer {}, part {})", *implementer, *part);
}

results::Machine describe_machine() {
    utsname system{};
    uname(&system);
    results::Machine machine{
        .cpu = cpu_named_in("/proc/cpuinfo").value_or(system.machine),
        .usable_cores = usable_cores(),
        .memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
        .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
        .governor = value_in("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "")};
    if (double load = 0; getloadavg(&load, 1) == 1) machine.load = load;
    return machine;
}

results::Build describe_build([[maybe_unused]] bool host_is_optimised,
                              std::string_view host_compiler) {
    std::ostringstream program;
    program << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
    results::Build build{.version = std::string(build_version),
                         .commit = std::string(build_commit),
                         .compiler = std::string(build_compiler),
                         .flags = std::string(trim(build_flags)),
                         .fingerprint = short_fingerprint(program.view())};
    if (!host_compiler.empty()) {
        build.flags = fmt::format("{} (the library and its kernels: {} {})",
                                  recorded_flags(program.view()).value_or("unknown flags"),
                                  build.compiler, build.flags);
        build.compiler = trim(host_compiler);
    }
#ifdef __OPTIMIZE__
    build.optimised = host_is_optimised && build.flags.find("-fsanitize") == std::string::npos;
#else
    build.optimised = false;
#endif
    return build;
}

std::string version_line() { return fmt::format("{} (commit {})", build_version, build_commit); }

}  // namespace coppice::bench
