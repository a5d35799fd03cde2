// Three ways to search a problem as a series of bounded passes. Each goes wherever a problem goes.
// docs/library.md describes them.
#pragma once

#include <coppice/parallel/forms/marked.hpp>
#include <coppice/parallel/search.hpp>

namespace coppice {
namespace detail {

template <Problem P, Schedule Kind>
class Wrapper : public P, public Scheduled<Kind> {
    static_assert(!HasPasses<P>, "a problem can have only one kind of passes");

public:
    explicit Wrapper(P problem) : P(std::move(problem)) {}

    // As a strategy's problem is made from its instance.
    template <class Instance>
    requires(!std::derived_from<Instance, P> && !std::is_aggregate_v<P> &&
             std::constructible_from<P, const Instance&>) explicit Wrapper(const Instance& source)
        : P(source) {}

    template <class Instance>
    requires(!std::derived_from<Instance, P> && std::is_aggregate_v<P> &&
             requires(const Instance& source) {
                 P{source};
             }) explicit Wrapper(const Instance& source)
        : P{source} {}
};

}  // namespace detail

// Iterative deepening on `bound`, which is IDA*. For the goal `best`.
template <OptimisationProblem P>
struct Deepening : detail::Wrapper<P, detail::Schedule::deepening> {
    static_assert(detail::HasBound<P>, "Deepening limits each pass by bound(node): give it one");
    using detail::Wrapper<P, detail::Schedule::deepening>::Wrapper;
};

// Pass k allows k departures from the first child. For `any` and `best`.
template <Problem P>
struct LimitedDiscrepancy : detail::Wrapper<P, detail::Schedule::discrepancy> {
    using detail::Wrapper<P, detail::Schedule::discrepancy>::Wrapper;
};

// Each pass draws anew from `child.random`, and enters at most `unit` times the next number of
// Luby's sequence in nodes. For `any` and `best`.
template <Problem P>
struct Restarts : detail::Wrapper<P, detail::Schedule::restarts> {
    // From a problem, or from its instance.
    template <class Source>
    requires std::constructible_from<detail::Wrapper<P, detail::Schedule::restarts>, Source>
    explicit Restarts(const Source& source, std::uint64_t unit = 1024)
        : detail::Wrapper<P, detail::Schedule::restarts>(source) {
        this->detail::Scheduled<detail::Schedule::restarts>::nodes_per_unit = unit;
    }
    explicit Restarts(P&& problem, std::uint64_t unit = 1024)
        : detail::Wrapper<P, detail::Schedule::restarts>(std::move(problem)) {
        this->detail::Scheduled<detail::Schedule::restarts>::nodes_per_unit = unit;
    }
};

template <OptimisationProblem P>
Deepening(P) -> Deepening<P>;
template <Problem P>
LimitedDiscrepancy(P) -> LimitedDiscrepancy<P>;
template <Problem P>
Restarts(P, std::uint64_t = 0) -> Restarts<P>;

namespace detail {

// Deepening needs no marks, since its goal reads the horizon. So it keeps the problem's form.
template <Problem P>
struct TreeOfPasses {
    explicit TreeOfPasses(const P& problem) : marked(problem, horizon) {}

    Horizon horizon;
    Marked<P> marked;
};

template <Problem P, class Policy, Schedule Kind>
class SearchInPasses final
    : TreeOfPasses<P>,
      public FormOf<std::conditional_t<Kind == Schedule::deepening, P, Marked<P>>, Policy>::type {
    using Tree = std::conditional_t<Kind == Schedule::deepening, P, Marked<P>>;
    using Form = typename FormOf<Tree, Policy>::type;

public:
    SearchInPasses(const P& users, Goal goal)
        : TreeOfPasses<P>(users),
          Form(std::get<const Tree&>(std::tie(users, std::as_const(this->marked))), goal) {
        const Scheduled<Kind>& schedule = users;
        this->passes.emplace(*this, this->horizon, Kind, schedule.nodes_per_unit);
    }
};

template <Schedule Kind>
std::integral_constant<Schedule, Kind> schedule_of(const Scheduled<Kind>&);

template <Problem P, class Policy>
requires HasPasses<P>
struct CheckedForm<P, Policy> {
    static_assert(check_members<P, Policy>());
    static_assert(Policy::order_matters,
                  "passes meet a solution many times, so they cannot count or list solutions");
    static_assert(Policy::has_incumbent || !Follows<P, Schedule::deepening>,
                  "Deepening looks for the best solution: use find_best");

    using type = SearchInPasses<P, Policy, decltype(schedule_of(std::declval<P>()))::value>;
};

}  // namespace detail
}  // namespace coppice
