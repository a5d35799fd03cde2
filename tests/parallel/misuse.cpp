// Compiles as it stands. Each macro plants one mistake, for a test of the compiler's message.
#include <coppice/parallel/search.hpp>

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
    bool is_solution(const Node& node) const { return node == 0; }

private:
#ifdef PRIVATE_WEIGHT
    int weight(const Node& /*node*/) const { return 2; }
#endif
#ifdef PRIVATE_BOUND
    int bound(Node node) const { return node; }
#endif
};

int main() {
    if (coppice::count_solutions(Countdown{}).solutions != 1) return 1;
    return coppice::find_best(Countdown{}).objective == 0 ? 0 : 1;
}
