// A probe goes down the tree a level at a time. Where a level has more nodes than the probe's
// width, it keeps a random sample, each node of which then stands for several. Width 1 is Knuth's
// estimator. Any width is unbiased, and a wide probe varies far less than as many narrow ones,
// because the nodes that survive take over the places of those that die.
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/runtime/pace.hpp>

#include <cmath>
#include <random>
#include <vector>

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

Probe probe(Search& search, std::size_t width, std::mt19937_64& random,
            Clock::time_point deadline) {
    Probe result{.width = static_cast<double>(width)};
    const std::unique_ptr<Sampler> level = search.sampler();
    if (!level) throw BadRequest("this form of problem cannot be sampled");
    double stands_for = 1;
    while (const std::size_t size = level->size()) {
        result.nodes += stands_for * static_cast<double>(size);
        if (Clock::now() >= deadline) return result;
        if (size > width) {
            level->keep_only(spread_sample(size, width, random));
            stands_for *= static_cast<double>(size) / result.width;
        }
        level->descend();
    }
    result.finished = true;
    return result;
}

// Probes widen until about `probes_wanted` of them fill the time.
std::vector<Probe> send_probes(Search& search, std::uint64_t seed, Clock::duration time) {
    std::mt19937_64 random(seed);
    const Clock::time_point start = Clock::now();
    std::vector<Probe> probes;
    std::size_t width = 1;
    do {
        const Clock::time_point began = Clock::now();
        // Long probes are the large ones, so cutting one short lowers the estimate. Allow extra.
        probes.push_back(probe(search, width, random, start + 2 * time));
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
void summarise(const std::vector<Probe>& probes, Estimate& estimate) {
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

    estimate.nodes = {mean, mean / factor, mean * factor};
    estimate.probes = probes.size();
    estimate.skewed = largest_share > 0.25 || factor > 2 || !probes.back().finished;
}

// Times a real walk from within, and pauses it only at the end. A pause makes every child of the
// nodes on the path without entering any, which in a wide tree would swamp the cost of the walk.
class TimedWalk final : public Pacer {
public:
    explicit TimedWalk(Clock::duration time) : time_(time) {}

    Fuel refuel() override {
        const Mark now{Clock::now(), last_.nodes + slice_};
        slice_ = slice_ == 0 ? 1 : next_slice(slice_, now.time - last_.time, tuning);
        last_ = now;
        if (now.nodes > 0 && now.time - start_.time >= time_ / stretches * (ended_ + 1)) {
            const double cost = cost_between(std::exchange(stretch_start_, now), now);
            least_ = std::min(least_, cost);
            most_ = std::max(most_, cost);
            ++ended_;
        }
        return ended_ < stretches ? slice_ : 0;
    }

    // Seconds a node, just after the walk: the mean, and the least and the most over its stretches.
    Range cost_of_a_node(const Task& task) const {
        const Mark end = task.has_work() ? last_ : Mark{Clock::now(), task.nodes()};
        const double mean = cost_between(start_, end);
        return {mean, std::min(least_, mean), std::max(most_, mean)};
    }

private:
    struct Mark {
        Clock::time_point time;
        std::uint64_t nodes = 0;
    };

    static constexpr int stretches = 8;
    static constexpr Tuning tuning{.slice = std::chrono::microseconds(500),
                                   .largest_slice = 1 << 16};

    static double cost_between(const Mark& from, const Mark& to) {
        return std::chrono::duration<double>(to.time - from.time).count() /
               static_cast<double>(to.nodes - from.nodes);
    }

    const Clock::duration time_;
    const Mark start_{Clock::now()};
    Mark stretch_start_ = start_;
    Mark last_ = start_;
    Fuel slice_ = 0;
    int ended_ = 0;  // stretches
    double least_ = HUGE_VAL;
    double most_ = 0;
};

}  // namespace

Estimate estimate(Search& search, std::uint64_t seed, std::chrono::nanoseconds budget, bool simd) {
    if (search.goal() != Goal::count) {
        throw BadRequest("only the whole tree can be estimated: use the goal count");
    }
    search.let_count_wrap();
    search.plan_vectors({simd ? best_vector_path() : VectorPath::none});
    // A real walk finishes a small tree, and shows what a node costs in a large one.
    const std::unique_ptr<Task> task = search.start();
    TimedWalk walk(budget / 3);
    task->advance(walk);
    const Range cost = walk.cost_of_a_node(*task);
    Estimate result{.exact = !task->has_work()};
    const auto walked = static_cast<double>(task->nodes());

    Range& nodes = result.nodes;
    if (result.exact) {
        nodes = {walked, walked, walked};
    } else {
        summarise(send_probes(search, seed, budget - budget / 3), result);
        if (!std::isfinite(nodes.high)) {
            throw TooLarge("the tree has more than 1e308 nodes, too many to estimate");
        }
        // Probes that fall short of what was really walked have missed most of the tree.
        if (nodes.high < walked) result.skewed = true;
        for (double* end : {&nodes.value, &nodes.low, &nodes.high}) *end = std::max(*end, walked);
    }
    result.seconds = {nodes.value * cost.value, nodes.low * cost.low, nodes.high * cost.high};
    return result;
}

}  // namespace coppice::detail
