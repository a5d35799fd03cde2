// A count by masks, whose nodes are small enough for vectors. In all else it is a search by value.
#pragma once

#include <coppice/parallel/forms/masks/walker.hpp>
#include <coppice/parallel/forms/value/search.hpp>

namespace coppice::detail {

template <FitsBlocks P>
class MaskSearch final : public ValueSearch<P, CountGoal> {
public:
    using Scalar = ValueSearch<P, CountGoal>;
    using Scalar::Scalar;

    SearchTraits traits() const override {
        SearchTraits own = Scalar::traits();
        own.has_vectors = true;
        return own;
    }

    std::unique_ptr<Task> walker_for(OpenNodes<P> open, Findings& its_findings) override {
        return std::make_unique<VectorWalker<P>>(*this, std::move(open), its_findings, tuner_);
    }

private:
    Autotuner tuner_;
};

}  // namespace coppice::detail
