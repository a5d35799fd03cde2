// One random probe after another, below the same nodes. Each is an unbiased estimate of their
// subtrees' size.
#pragma once

#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/runtime/pace.hpp>

#include <random>

namespace coppice::detail {

struct Probe {
    double nodes = 0;
    double width = 0;
    bool finished = false;
    bool was_walked = false;
};

class Prober {
public:
    // The sampler must outlive it.
    Prober(const Sampler& start, std::uint64_t seed, Clock::time_point deadline)
        : start_(start), random_(seed), deadline_(deadline) {}

    // Goes below about `width` nodes of each level.
    Probe send(std::size_t width);

private:
    Probe by_levels(std::size_t width);
    std::optional<Probe> by_walking(std::size_t width);
    void count_level(Probe& probe, std::size_t depth, double size);

    const Sampler& start_;
    std::mt19937_64 random_;
    const Clock::time_point deadline_;

    // Over the probes so far: their widths, and for each level, its size times the probe's width.
    double widths_ = 0;
    std::vector<double> weighted_sizes_;
};

}  // namespace coppice::detail
