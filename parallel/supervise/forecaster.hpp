// The time that a running search has left. The share of tasks that are finished would say little,
// since tasks differ in size a millionfold. So this probes the work that is still open.
//
// Probes miss large subtrees below rare paths, and their own spread does not show it. The search
// does: it enters more nodes than they allowed for. Such an error widens the next ranges.
#pragma once

#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/engines/pace.hpp>

namespace coppice::detail {

// The nodes and the time since this search began, without those of its checkpoint.
struct Progress {
    std::uint64_t nodes = 0;
    Clock::duration time{};
};

class Forecaster {
public:
    using Forecast = SearchProgress::Forecast;

    // The search must outlive it.
    explicit Forecaster(Search& search) : search_(search) {}

    // Whether it is time to probe again.
    bool is_stale(const Progress& now) const;

    // While no task is running.
    void probe(std::span<const Task* const> open, const Progress& now);

    std::optional<Forecast> forecast(const Progress& now, std::uint64_t earlier_nodes) const;

private:
    // The top of a range, when the search had entered so many nodes.
    struct Prediction {
        double entered = 0;
        double most_left = 0;
    };

    std::optional<Range> nodes_below(std::span<const Task* const> open, Clock::duration budget);
    double worst_error(double entered, double earlier_nodes) const;

    Search& search_;
    Progress probed_at_;
    Progress probed_before_at_;
    std::optional<Range> nodes_left_;  // as of `probed_at_`
    std::vector<Prediction> predictions_;

    // Probes from the root can be tested at once, against the nodes that the search has entered.
    std::optional<Range> whole_tree_;
    Clock::duration budget_of_whole_tree_{};
    std::uint64_t seed_ = 0;
};

}  // namespace coppice::detail
