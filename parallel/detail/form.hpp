// The way a problem is written decides what walks it. Nothing else names a walker.
#pragma once

#include <coppice/parallel/detail/in_place_form.hpp>
#include <coppice/parallel/detail/prefix_walker.hpp>
#include <coppice/parallel/detail/value_extensions.hpp>

namespace coppice::detail {

template <FitsBlocks P>
struct VectorForm : ValueForm<P, CountGoal<P>, VectorWalker<P>> {
    using VectorForm::ValueForm::ValueForm;

    std::unique_ptr<Task> start() const {
        if (!this->findings.tuner.plan().exact_node_limit) return VectorForm::ValueForm::start();
        return this->template make<PrefixWalker<P>>(only_root(this->problem));
    }
};

// A form is made from the problem and the Findings. It has the members `start`, `sampler`,
// `profiler`, `root_list` and `wire`, as a Search has.
template <class P, class GoalPolicy>
struct FormOf : std::type_identity<ValueForm<P, GoalPolicy>> {};

template <InPlace P, class GoalPolicy>
struct FormOf<P, GoalPolicy> : std::type_identity<InPlaceForm<P, GoalPolicy>> {};

// Every other goal promises something that depends on the order of the nodes.
template <FitsBlocks P>
struct FormOf<P, CountGoal<P>> : std::type_identity<VectorForm<P>> {};

}  // namespace coppice::detail
