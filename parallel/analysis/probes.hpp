// Estimates the size of subtrees that are too large to walk, by random probes down to the leaves.
#pragma once

#include <coppice/parallel/detail/extensions.hpp>

#include <chrono>

namespace coppice::detail {

struct Range {
    double value = 0;
    double low = 0;  // with `high`, a 95% interval
    double high = 0;
};

struct Probed {
    Range nodes;
    std::uint64_t probes = 0;
    bool all_finished = true;
    double largest_share = 0;  // of the estimate, that one probe carries

    // A few probes carry the estimate, which is then likely too low.
    bool is_skewed() const {
        return largest_share > 0.25 || nodes.high > 2 * nodes.value || !all_finished;
    }
};

// The nodes of the sampler, and all below them. It may take up to twice the time.
Probed probe_below(const Sampler& start, std::uint64_t seed, std::chrono::nanoseconds time);

// The search probes for as long as this lives.
class Probing {
public:
    explicit Probing(Search& search) : search_(search) { search.set_probing(true); }
    Probing(const Probing&) = delete;
    Probing& operator=(const Probing&) = delete;
    ~Probing() { search_.set_probing(false); }

private:
    Search& search_;
};

}  // namespace coppice::detail
