#include <coppice/kernels/magic_star/cases.hpp>

namespace coppice::magic_star {
namespace {

// The root's children are the roots of the cases, each of which must have a blank.
class Cases {
public:
    using Node = magic_star::Node;
    static constexpr bool node_is_bytes = true;

    explicit Cases(const std::vector<Case>& cases) {
        cases_.reserve(cases.size());
        for (const Case& one : cases) {
            cases_.push_back({{one.star, one.order}, one.weight, one.first_two_ascend});
        }
    }

    Node root() const { return {.step = -1}; }
    bool is_solution(const Node& node) const { return node.unused == 0 && node.step > 0; }
    std::uint64_t weight(const Node& node) const { return cases_[node.variant].weight; }

    void expand(const Node& node, auto&& child) const {
        if (node.step < 0) [[unlikely]] {
            return start(child);
        }
        const Part& part = cases_[node.variant];
        Values values = node.unused;
        if (node.step == 1 && part.first_two_ascend) {
            values &= ~Values{0} << node.value[part.search.step_of(part.search.root()).cell];
        }
        part.search.expand_among(node, values, child);
    }

private:
    struct Part {
        Candidates search;
        std::uint64_t weight;
        bool first_two_ascend;
    };

    void start(auto& child) const {
        for (int variant = 0; variant < std::ssize(cases_); ++variant) {
            Node node = cases_[variant].search.root();
            node.variant = variant;
            child(node);
        }
    }

    std::vector<Part> cases_;
};

}  // namespace

SearchTree cases_tree(const std::vector<Case>& cases, const SearchRequest& request) {
    return request.tree<Cases>(cases);
}

bool has_no_clue(const Instance& star) {
    return std::ranges::all_of(star.clues, [](int clue) { return clue == 0; });
}

}  // namespace coppice::magic_star
