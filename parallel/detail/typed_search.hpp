// Joins a problem and a goal into the Search that engines run.
#pragma once

#include <coppice/parallel/detail/form.hpp>
#include <coppice/parallel/detail/member_checks.hpp>

namespace coppice::detail {

// The problem must outlive the search.
template <Problem P, template <class> class GoalPolicy>
class TypedSearch final : public Search {
public:
    TypedSearch(const P& problem, Goal goal) : problem_(problem), goal_(goal) {
        check_optional_members<P>();
        if constexpr (std::same_as<GoalPolicy<P>, CountGoal<P>>) check_weight_is_public<P>();
        if constexpr (std::same_as<GoalPolicy<P>, BestGoal<P>>) check_bound_is_public<P>();
    }

    Goal goal() const override { return goal_; }
    std::optional<std::int64_t> objective() const override { return findings_.objective(); }

    std::unique_ptr<Task> start() override { return restart<typename Types::Walker>(); }
    std::unique_ptr<Sampler> sampler() override { return restart<typename Types::Sampler>(); }
    std::unique_ptr<Profiler> profiler() override { return restart<typename Types::Profiler>(); }
    std::unique_ptr<Wire> wire() override { return make<typename Types::Wire>(); }

    void let_count_wrap() override { findings_.count_may_wrap = true; }

    // After a run, `solution` holds the answer if the result has solutions.
    Findings<P>& findings() { return findings_; }
    const Findings<P>& findings() const { return findings_; }

private:
    using Types = Form<P, GoalPolicy<P>>;

    template <class T>
    auto make() {
        if constexpr (std::is_void_v<T>) {
            return nullptr;
        } else {
            return std::make_unique<T>(problem_, findings_);
        }
    }

    template <class T>
    auto restart() {
        findings_.solution.reset();
        findings_.incumbent.set(std::nullopt);
        return make<T>();
    }

    const P& problem_;
    Goal goal_;
    Findings<P> findings_;
};

}  // namespace coppice::detail
