#include <coppice/parallel/analysis/prober.hpp>
#include <coppice/parallel/analysis/probes.hpp>

#include <cmath>

namespace coppice::detail {
namespace {

constexpr std::size_t widest = 1 << 14;
// Each probe pays for the top of the tree whatever its width, so fewer and wider ones tell more.
constexpr int probes_wanted = 12;

// Probes widen until about the number wanted fill the time.
std::vector<Probe> send_probes(Prober& prober, Clock::duration time) {
    const Clock::time_point start = Clock::now();
    std::vector<Probe> probes;
    std::size_t width = 1;
    do {
        const Clock::time_point began = Clock::now();
        probes.push_back(prober.send(width));
        if (width < widest && (Clock::now() - began) * 2 * probes_wanted < time) width *= 2;
    } while (Clock::now() - start < time);
    return probes;
}

// The 97.5% point of Student's t, to within 1% from 2 degrees of freedom on.
double student_t(double freedom) {
    return 1.96 + 2.4 / freedom + 2.5 / std::pow(freedom, 2) + 4.1 / std::pow(freedom, 3);
}

// Probes count in proportion to their width. The interval is taken on a log scale, which suits
// their long right tail.
Probed summarise(const std::vector<Probe>& probes, bool are_alike) {
    double widths = 0;
    double squared_widths = 0;
    for (const Probe& each : probes) {
        widths += each.width;
        squared_widths += each.width * each.width;
    }
    double mean = 0;
    for (const Probe& each : probes) mean += each.nodes * (each.width / widths);

    double variance = 0;  // of the mean, relative to it
    double largest_share = 0;
    for (const Probe& each : probes) {
        const double weight = each.width / widths;
        variance += std::pow(weight * (each.nodes / mean - 1), 2);
        largest_share = std::max(largest_share, weight * each.nodes / mean);
    }
    const double freedom = std::max(1.0, widths * widths / squared_widths - 1);
    const double by_spread = std::exp(student_t(freedom) * std::sqrt(variance * (1 + 1 / freedom)));
    // The rule of three: what none of n trials met may still come up in 3 of n.
    const double by_absence = 1 + 3 / (are_alike ? static_cast<double>(probes.size()) : widths);
    const double factor = std::max(by_spread, by_absence);

    return {{mean, mean / factor, mean * factor},
            probes.size(),
            probes.back().finished,
            largest_share,
            are_alike};
}

}  // namespace

Probed probe_below(std::span<const Task* const> tasks, std::uint64_t seed,
                   std::chrono::nanoseconds time) {
    // Long probes are the large ones, so cutting one short lowers the estimate. Allow extra.
    Prober prober(tasks, seed, Clock::now() + 2 * time);
    const std::vector<Probe> probes = send_probes(prober, time);
    return summarise(probes, prober.saw_a_regular_tree());
}

}  // namespace coppice::detail
