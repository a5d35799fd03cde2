// Joins a problem and a goal into the Search that engines run.
#pragma once

#include <coppice/parallel/detail/form.hpp>
#include <coppice/parallel/detail/member_checks.hpp>

namespace coppice::detail {

// The problem must outlive the search.
template <Problem P, template <class> class GoalPolicy>
class TypedSearch final : public Search {
public:
    TypedSearch(const P& problem, Goal goal) : goal_(goal), form_(problem, findings_) {
        check_optional_members<P>();
        if constexpr (std::same_as<GoalPolicy<P>, CountGoal<P>>) check_weight_is_public<P>();
        if constexpr (std::same_as<GoalPolicy<P>, BestGoal<P>>) check_bound_is_public<P>();
    }

    Goal goal() const override { return goal_; }
    std::optional<std::int64_t> objective() const override { return findings_.objective(); }

    std::unique_ptr<Task> start() override { return restart().start(); }
    std::unique_ptr<Sampler> sampler(const Task& task) override { return form_.sampler(task); }
    std::unique_ptr<Profiler> profiler() override { return restart().profiler(); }
    std::unique_ptr<NodeList> root_list() override { return form_.root_list(); }
    std::unique_ptr<Wire> wire() override { return form_.wire(); }

    void set_probing(bool is_probing) override { findings_.is_probing = is_probing; }
    void set_initial_bound(std::optional<std::int64_t> bound) override {
        findings_.initial_bound = bound;
    }
    void let_count_wrap() override { findings_.count_may_wrap = true; }
    void plan_vectors(const VectorPlan& plan) override { findings_.tuner.restart(plan); }

    // After a run, `solution` holds the answer if the result has solutions.
    Findings<P>& findings() { return findings_; }
    const Findings<P>& findings() const { return findings_; }

private:
    using Form = typename FormOf<P, GoalPolicy<P>>::type;

    Form& restart() {
        findings_.solution.reset();
        findings_.set_incumbent(findings_.initial_bound);
        return form_;
    }

    Goal goal_;
    Findings<P> findings_;
    Form form_;
};

}  // namespace coppice::detail
