// Dancing links, with states merged as in Knuth's DLX6: two nodes with the same marks have equal
// subtrees. A `State` has the `links`, the `item` to branch on, and a way to `try_options` for it.
#pragma once

#include <coppice/kernels/exact_cover/links.hpp>
#include <coppice/kernels/exact_cover/marks.hpp>

#include <bitset>

namespace coppice::exact_cover {

// With more than `MostMarks`, it merges nothing.
template <class State, int MostMarks>
class Merging {
public:
    static constexpr bool in_place = true;
    using Key = std::bitset<MostMarks>;

    struct Node {
        State state;
        Key marks = {};
    };

    Merging(const Instance& instance, const Marks& marks) : instance_(instance) {
        if (marks.count() > MostMarks) return;
        marks_of_.resize(instance.options.size());
        for (std::size_t option = 0; option < marks_of_.size(); ++option) {
            for (std::size_t place = 0; place < instance.options[option].size(); ++place) {
                marks_of_[option].set(marks.set_by(option, place));
            }
        }
    }

    Node root() const { return {State(instance_)}; }
    bool is_solution(const Node& node) const { return node.state.links.is_solved(); }
    Solution solution(const Node& node) const { return node.state.links.chosen_options(); }

    // Equal states make the same forced moves, so it is enough to merge them where they branch.
    std::optional<Key> merge_key(const Node& node) const {
        if (marks_of_.empty() || node.state.links.options_of(node.state.item) < 2)
            return std::nullopt;
        return node.marks;
    }

    void expand(Node& node, auto&& child) const {
        const Key marks = node.marks;
        node.state.try_options([&] {
            if (!marks_of_.empty()) node.marks = marks | marks_of_[node.state.links.last_option()];
            child(node);
        });
        node.marks = marks;
    }

private:
    const Instance& instance_;
    std::vector<Key> marks_of_;  // each option
};

template <class State>
SearchTree merging_tree(const Instance& instance, const SearchRequest& request) {
    const Marks marks(instance);
    return marks.count() <= 256 ? request.tree<Merging<State, 256>>(instance, marks)
                                : request.tree<Merging<State, 512>>(instance, marks);
}

// The tree of `forced`.
SearchTree forced_tree(const Instance& instance, const SearchRequest& request);

}  // namespace coppice::exact_cover
