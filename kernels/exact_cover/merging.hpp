// Dancing links, with states merged as in Knuth's DLX6: two nodes with the same marks have equal
// subtrees. A `State` has the `links`, the `item` to branch on, and a way to `try_options` for it.
#pragma once

#include <coppice/kernels/exact_cover/links.hpp>
#include <coppice/kernels/exact_cover/marks.hpp>
#include <coppice/kernels/exact_cover/thrift.hpp>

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
        Thrift thrift;
        Key marks = {};
    };

    Merging(const Instance& instance, const Marks& marks) : instance_(instance), marks_(marks) {}

    Node root() const { return {State(instance_), Thrift(instance_.primary, State::is_thrifty)}; }
    bool is_solution(const Node& node) const { return node.state.links.is_solved(); }
    Solution solution(const Node& node) const { return node.state.links.chosen_options(); }

    std::optional<Key> merge_key(const Node& node) const {
        return node.thrift.wants_look_up() ? std::optional(node.marks) : std::nullopt;
    }

    void expand(Node& node, auto&& child) const {
        node.thrift.note_expansion();
        const Links& links = node.state.links;
        if (links.options_of(node.state.item) == 0) return;
        const Key marks = node.marks;
        node.state.try_options([&] {
            const bool merges = marks_.count() <= MostMarks && !links.is_solved();
            if (merges)
                marks_.for_each_set_by(links.last_option(),
                                       [&](int mark) { node.marks[mark] = true; });
            node.thrift.search(merges && links.options_of(node.state.item) > 1,
                               [&] { child(node); });
            node.marks = marks;
        });
    }

private:
    const Instance& instance_;
    Marks marks_;
};

template <class State>
SearchTree merging_tree(const Instance& instance, const SearchRequest& request) {
    const Marks marks(instance);
    return marks.count() <= 256 ? request.tree<Merging<State, 256>>(instance, marks)
                                : request.tree<Merging<State, Marks::most>>(instance, marks);
}

// The trees of those strategies.
SearchTree fewest_options_tree(const Instance& instance, const SearchRequest& request);
SearchTree forced_tree(const Instance& instance, const SearchRequest& request);

}  // namespace coppice::exact_cover
