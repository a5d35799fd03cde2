// One random probe after another, below the same nodes. Each is an unbiased estimate of their
// subtrees' size.
#pragma once

#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/engines/pace.hpp>

#include <random>
#include <span>

namespace coppice::detail {

struct Probe {
    double nodes = 0;
    double width = 0;
    bool finished = true;
};

class Prober final : private Guide {
public:
    // The tasks must outlive it.
    Prober(std::span<const Task* const> tasks, std::uint64_t seed, Clock::time_point deadline)
        : tasks_(tasks), random_(seed), deadline_(deadline) {}

    // Goes below about `width` nodes of each level.
    Probe send(std::size_t width);

    // Whether, in all probes so far, the nodes of one level had as many children as each other.
    bool saw_a_regular_tree() const;

private:
    // A level as one probe meets it, node by node.
    struct ThinnedLevel {
        double expected = 0;
        double credit = 0;  // starts at random; each node adds its chance, and a whole 1 keeps it
        double size = 0;
        double stands_for = 0;  // the node that was last met

        bool keeps_node(double parent_stands_for, double width);
    };

    Turn meet(const Spot& spot) override;

    const std::span<const Task* const> tasks_;
    std::mt19937_64 random_;
    const Clock::time_point deadline_;

    Probe probe_;
    std::vector<ThinnedLevel> levels_;
    std::uint64_t met_ = 0;

    // Over the probes so far.
    struct SeenLevel {
        double weighted_size = 0;  // its size times the probe's width
        std::uint64_t met = 0;
        std::uint64_t kept = 0;
    };
    double widths_ = 0;
    std::vector<SeenLevel> seen_;
};

}  // namespace coppice::detail
