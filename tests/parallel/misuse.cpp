// Compiles as it stands. Each macro plants one mistake, for a test of the compiler's message.
#include <coppice/parallel/search.hpp>
#if defined(COUNT_IN_PASSES) || defined(DEEPEN_WITHOUT_BOUND)
#include <coppice/parallel/passes.hpp>
#endif

struct Countdown {
    using Node = int;
#ifndef NO_ROOT
    Node root() const { return 3; }
#endif
#ifdef PLAIN_IN_PLACE
    bool in_place = true;
    void expand(Node& node, auto&& child) const { child(--node); }
#elif !defined(NO_EXPAND)
    void expand(const Node& node, auto&& child) const { child(node - 1); }
#endif
#ifndef NO_OBJECTIVE
    int objective(const Node& node) const { return node; }
#endif
#ifdef PLAIN_MINIMISE
    bool minimise = true;
#endif
#ifdef MAXIMISE_IS_FALSE
    static constexpr bool maximise = false;
#endif
#ifdef WEIGHTS
    int weights(const Node& /*node*/) const { return 2; }
#endif
#ifdef HIDDEN_KEY
    int merge_key(const Node& node) { return node; }
#elif defined(LONG_KEY)
    std::array<int, 17> merge_key(const Node& node) const { return {node}; }
#elif defined(PARTIAL_COST)
    int merge_key(const Node& node) const { return node; }
    int partial_cost(const Node& node) const { return node; }
#endif
    bool is_solution(const Node& node) const { return node == 0; }

private:
#ifdef PRIVATE_WEIGHT
    int weight(const Node& /*node*/) const { return 2; }
#endif
#ifdef PRIVATE_BOUND
    int bound(Node node) const { return node; }
#endif
};

struct Bits {
    using Node = std::uint64_t;
    Node root() const { return 3; }
    bool is_solution(Node node) const { return node == 0; }
    std::uint64_t choices(Node node) const { return node; }
#ifdef NARROW_BIT
    Node child(Node node, std::uint32_t bit) const { return node ^ bit; }
#else
    Node child(Node node, std::uint64_t bit) const { return node ^ bit; }
#endif
#ifdef HIDDEN_EXPAND
    void expand(Node /*node*/, auto&& /*child*/) {}
#endif
#ifdef HIDDEN_EXPAND_ROOT
    void expand_root(auto&& /*child*/) {}
#endif
};

int main() {
#ifdef COUNT_IN_PASSES
    coppice::count_solutions(coppice::LimitedDiscrepancy{Bits{}});
#endif
#ifdef DEEPEN_WITHOUT_BOUND
    coppice::find_best(coppice::Deepening{Countdown{}});
#endif
    if (coppice::count_solutions(Bits{}).solutions != 2) return 1;
    if (coppice::count_solutions(Countdown{}).solutions != 1) return 1;
    return coppice::find_best(Countdown{}).objective == 0 ? 0 : 1;
}
