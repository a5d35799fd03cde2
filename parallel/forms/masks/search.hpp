// A problem by masks whose nodes are small enough for vectors. In all else it is a search by value.
#pragma once

#include <coppice/parallel/forms/masks/walker.hpp>
#include <coppice/parallel/forms/value/search.hpp>

namespace coppice::detail {

template <FitsBlocks P, class Policy>
class MaskSearch : public ValueSearch<P, Policy> {
public:
    using Scalar = ValueSearch<P, Policy>;
    using Scalar::Scalar;

    SearchTraits traits() const override {
        SearchTraits own = Scalar::traits();
        own.has_vectors = has_vectors();
        own.pauses_matter |= own.has_vectors && own.order_matters && !own.replays;
        return own;
    }

    std::unique_ptr<Task> walker_for(OpenNodes<P> open, Findings& its_findings) override {
        if (!has_vectors()) return Scalar::walker_for(std::move(open), its_findings);
        return std::make_unique<VectorWalker<P, Policy>>(*this, std::move(open), its_findings,
                                                         tuner_);
    }

private:
    bool has_vectors() const { return this->goal() != Goal::first; }

    Autotuner tuner_;
};

}  // namespace coppice::detail
