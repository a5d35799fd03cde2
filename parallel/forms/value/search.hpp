// A problem by value. Its tasks hold their open nodes, unless they must be stored, or must travel
// and cannot do so as bytes: then they are paths.
#pragma once

#include <coppice/parallel/forms/value/walker.hpp>

namespace coppice::detail {

template <Problem P, class Policy>
class ValueSearch : public ValueTree<P> {
public:
    ValueSearch(const P& its_problem, Goal goal) : ValueTree<P>(its_problem, goal) {
        declare_key_of<P>(*this);
    }

    // A pause makes the open children at once, before the incumbent has improved.
    SearchTraits traits() const override {
        return {.minimises = Minimises<P>,
                .has_real_objective = HasRealObjective<P>,
                .replays = has_paths(),
                .order_matters = Policy::order_matters,
                .pauses_matter = Policy::has_incumbent && !has_paths()};
    }

    std::unique_ptr<Task> root() override {
        if (has_paths()) return PathSearch::root();
        OpenNodes<P> open;
        open.push_back(ValueWalker<P, Policy>::root_of(this->problem));
        return this->walker_for(std::move(open), this->findings);
    }

    [[gnu::cold]] std::unique_ptr<Task> unpack(std::string_view bytes) override {
        if constexpr (TravelsAsBytes<P>) {
            using Nodes = Frontier<OpenNode<typename P::Node>>;
            if (!has_paths()) return this->walker_for(Nodes::unpack(bytes), this->findings);
        }
        return PathSearch::unpack(bytes);
    }

    std::unique_ptr<Task> walker_for(OpenNodes<P> open, Findings& its_findings) override {
        return std::make_unique<ValueWalker<P, Policy>>(*this, std::move(open), its_findings);
    }

private:
    bool has_paths() const {
        return this->plan().is_stored || (this->plan().travels && !TravelsAsBytes<P>);
    }

    [[gnu::cold]] std::unique_ptr<Cursor> make_cursor() override {
        return std::make_unique<ValueCursor<P, Policy>>(*this);
    }
};

}  // namespace coppice::detail
