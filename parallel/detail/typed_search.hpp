// Joins a problem and a goal into the Search that engines run.
#pragma once

#include <coppice/parallel/detail/walker.hpp>

namespace coppice::detail {

// The problem must outlive the search.
template <Problem P, template <class> class GoalPolicy>
class TypedSearch final : public Search {
public:
    TypedSearch(const P& problem, Goal goal) : problem_(problem), goal_(goal) {}

    Goal goal() const override { return goal_; }

    std::unique_ptr<Task> start() override {
        findings_.solution.reset();
        findings_.incumbent.set(std::nullopt);
        std::vector<typename P::Node> root;
        root.push_back(problem_.root());
        return std::make_unique<Walker<P, GoalPolicy<P>>>(problem_, findings_, std::move(root));
    }

    std::optional<std::int64_t> objective() const override { return findings_.objective(); }

    // After a run, `solution` holds the answer if and only if the result has solutions.
    Findings<P>& findings() { return findings_; }
    const Findings<P>& findings() const { return findings_; }

private:
    const P& problem_;
    Goal goal_;
    Findings<P> findings_;
};

}  // namespace coppice::detail
