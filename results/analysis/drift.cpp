#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/inference.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace coppice::results {
namespace {

std::vector<double> log_times(const Run& run, std::optional<int> shard = std::nullopt) {
    std::vector<double> logs;
    for (const Calibration& calibration : run.calibration) {
        if (calibration.seconds < 1e-12 || (shard && calibration.shard != shard)) continue;
        logs.push_back(std::log(calibration.seconds));
    }
    return logs;
}

}  // namespace

std::optional<double> drift_between(const Run& old_run, const Run& new_run) {
    const std::vector<double> before = log_times(old_run);
    const std::vector<double> after = log_times(new_run);
    if (before.empty() || after.empty()) return std::nullopt;
    return std::exp(std::abs(median(after) - median(before)) +
                    std::hypot(error_of_median(before), error_of_median(after)));
}

// A few calibration searches can agree by chance, and a new build moves code about.
double drift_between_sittings(const Run& run) {
    constexpr double least = 1.05;
    if (run.manifest.earlier_sittings.empty()) return 1;
    std::map<std::optional<int>, Run> sittings;
    for (const Calibration& one : run.calibration) sittings[one.sitting].calibration.push_back(one);
    double most = least;
    for (auto one = sittings.begin(); one != sittings.end(); ++one) {
        for (auto other = sittings.begin(); other != one; ++other) {
            most = std::max(most, drift_between(other->second, one->second).value_or(1));
        }
    }
    return most;
}

std::optional<double> drift_within(const Run& run, int shard) {
    const std::vector<double> logs = log_times(run, shard);
    if (logs.size() < 9) return std::nullopt;
    const auto third = [&](std::ptrdiff_t which) {
        return median({logs.begin() + std::ssize(logs) * which / 3,
                       logs.begin() + std::ssize(logs) * (which + 1) / 3});
    };
    const auto [fastest, slowest] = std::minmax({third(0), third(1), third(2)});
    return std::exp(slowest - fastest);
}

}  // namespace coppice::results
