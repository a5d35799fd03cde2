#include <coppice/parallel/core/allowance.hpp>
#include <coppice/parallel/options.hpp>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <string>

namespace coppice {
namespace detail {
namespace {

namespace fs = std::filesystem;

// No limit reads "max" in version 2 of cgroups, and -1 in version 1.
std::optional<int> quota_of(const fs::path& group) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<int>(std::min<double>(std::ceil(quota / period), max_threads));
}

int affinity_cores() {
    std::array<cpu_set_t, 8> mask{};
    if (sched_getaffinity(0, sizeof mask, mask.data()) != 0) return 1;
    return CPU_COUNT_S(sizeof mask, mask.data());
}

std::optional<std::uint64_t> memory_of(const fs::path& group) {
    std::uint64_t bytes = 0;
    if (std::ifstream(group / "memory.max") >> bytes) return bytes;
    if (std::ifstream(group / "memory.limit_in_bytes") >> bytes) return bytes;
    return std::nullopt;
}

template <class Limit>
std::optional<Limit> tightest_of(const fs::path& root, const std::string& controller,
                                 std::optional<Limit> limit_of(const fs::path& group)) {
    std::optional<Limit> tightest;
    const auto consider = [&](const fs::path& group) {
        const std::optional<Limit> limit = limit_of(group);
        if (limit && (!tightest || *limit < *tightest)) tightest = limit;
    };
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        const bool has_it =
            ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
        if (!controllers.empty() && !has_it) continue;
        // A parent's quota binds too, and inside a container only the top may be visible.
        fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller);
        consider(group);
        for (const fs::path& name : fs::path(path).relative_path()) consider(group /= name);
    }
    return tightest;
}

}  // namespace

std::optional<int> cgroup_cores(const fs::path& root) { return tightest_of(root, "cpu", quota_of); }

std::optional<std::uint64_t> cgroup_memory(const fs::path& root) {
    return tightest_of(root, "memory", memory_of);
}

std::uint64_t usable_memory() {
    static const std::uint64_t of_the_group = cgroup_memory("/").value_or(UINT64_MAX);
    std::uint64_t bytes =
        std::min<std::uint64_t>(of_the_group, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        getrlimit(resource, &limit);
        bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
    return bytes;
}

}  // namespace detail

int usable_cores() {
    static const int quota = detail::cgroup_cores("/").value_or(max_threads);
    return std::min(detail::affinity_cores(), quota);
}

}  // namespace coppice
