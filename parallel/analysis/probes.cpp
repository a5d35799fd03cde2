// A probe goes down the tree a level at a time. Where a level has more nodes than the probe's
// width, it keeps a random sample, each node of which then stands for several. Width 1 is Knuth's
// estimator. Any width is unbiased, and a wide probe varies far less than as many narrow ones,
// because the nodes that survive take over the places of those that die.
#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/runtime/pace.hpp>

#include <cmath>
#include <random>

namespace coppice::detail {
namespace {

constexpr std::size_t widest = 1 << 14;
constexpr int probes_wanted = 32;

struct Probe {
    double nodes = 0;
    double width = 0;
    bool finished = false;
};

// One position from each of `width` equal stretches, so that the sample spans the whole level.
std::vector<std::size_t> spread_sample(std::size_t size, std::size_t width,
                                       std::mt19937_64& random) {
    std::vector<std::size_t> positions(width);
    for (std::size_t i = 0; i < width; ++i) positions[i] = (i * size + random() % size) / width;
    return positions;
}

Probe probe(const Sampler& start, std::size_t width, std::mt19937_64& random,
            Clock::time_point deadline) {
    Probe result{.width = static_cast<double>(width)};
    std::unique_ptr<Sampler> level;
    double stands_for = 1;
    for (std::size_t size = start.size(); size > 0; size = level->size()) {
        result.nodes += stands_for * static_cast<double>(size);
        if (Clock::now() >= deadline) return result;
        if (size > width || !level) {
            const std::size_t kept = std::min(size, width);
            level = (level ? *level : start).only(spread_sample(size, kept, random));
            stands_for *= static_cast<double>(size) / static_cast<double>(kept);
        }
        level->descend();
    }
    result.finished = true;
    return result;
}

// Probes widen until about `probes_wanted` of them fill the time.
std::vector<Probe> send_probes(const Sampler& nodes, std::uint64_t seed, Clock::duration time) {
    std::mt19937_64 random(seed);
    const Clock::time_point start = Clock::now();
    std::vector<Probe> probes;
    std::size_t width = 1;
    do {
        const Clock::time_point began = Clock::now();
        // Long probes are the large ones, so cutting one short lowers the estimate. Allow extra.
        probes.push_back(probe(nodes, width, random, start + 2 * time));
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
Probed summarise(const std::vector<Probe>& probes) {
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
    const double factor = std::exp(student_t(freedom) * std::sqrt(variance * (1 + 1 / freedom)));

    return {
        {mean, mean / factor, mean * factor}, probes.size(), probes.back().finished, largest_share};
}

}  // namespace

Probed probe_below(const Sampler& start, std::uint64_t seed, std::chrono::nanoseconds time) {
    return summarise(send_probes(start, seed, time));
}

}  // namespace coppice::detail
