#include <coppice/parallel/core/cores.hpp>
#include <coppice/parallel/options.hpp>

#include <sched.h>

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

}  // namespace

std::optional<int> cgroup_cores(const fs::path& root) {
    std::optional<int> tightest;
    const auto consider = [&](const fs::path& group) {
        const std::optional<int> cores = quota_of(group);
        if (cores && (!tightest || *cores < *tightest)) tightest = cores;
    };
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        const bool has_cpu = ("," + controllers + ",").find(",cpu,") != std::string::npos;
        if (!controllers.empty() && !has_cpu) continue;
        // A parent's quota binds too, and inside a container only the top may be visible.
        fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
        consider(group);
        for (const fs::path& name : fs::path(path).relative_path()) consider(group /= name);
    }
    return tightest;
}

}  // namespace detail

int usable_cores() {
    static const int quota = detail::cgroup_cores("/").value_or(max_threads);
    return std::min(detail::affinity_cores(), quota);
}

}  // namespace coppice
