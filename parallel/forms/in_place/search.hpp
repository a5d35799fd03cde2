// A problem in place: each worker's cursor has one state, and a task is a path.
#pragma once

#include <coppice/parallel/paths/path_search.hpp>
#include <coppice/parallel/paths/typed_cursor.hpp>

namespace coppice::detail {

template <InPlace P, class Policy>
class InPlaceCursor final
    : public TypedCursor<InPlaceCursor<P, Policy>, P, Policy, HasMergeKey<P> ? 1 : 4> {
public:
    InPlaceCursor(const P& problem, Search& search)
        : InPlaceCursor::TypedCursor(problem, search, /*stays_paused=*/true,
                                     Fiber::usual_stack_bytes) {}
    ~InPlaceCursor() override { this->stop(); }

private:
    // The state is made here, so that a large one is built on this cursor's large stack.
    void walk_from_root() override {
        if (!state_) state_.reset(new typename P::Node(this->problem_.root()));
        this->act(this->decide_root(), nullptr, *state_);
    }
    void drop_state() override { state_.reset(); }

    std::unique_ptr<typename P::Node> state_;
};

template <InPlace P, class Policy>
class InPlaceSearch : public PathSearch {
public:
    InPlaceSearch(const P& problem, Goal goal) : PathSearch(goal), problem_(problem) {
        declare_key_of<P>(*this);
    }

    SearchTraits traits() const override {
        return {.minimises = Minimises<P>,
                .has_real_objective = HasRealObjective<P>,
                .replays = true,
                .order_matters = Policy::order_matters};
    }

private:
    std::unique_ptr<Cursor> make_cursor() override {
        return std::make_unique<InPlaceCursor<P, Policy>>(problem_, *this);
    }

    const P& problem_;
};

}  // namespace coppice::detail
