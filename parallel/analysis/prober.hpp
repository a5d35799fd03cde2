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

    // Over the probes so far: their widths, and for each level, its size times the probe's width.
    double widths_ = 0;
    std::vector<double> weighted_sizes_;
};

}  // namespace coppice::detail
