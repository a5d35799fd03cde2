// A user's puzzle whose last strategy, and so its default, prunes too much.
#include <coppice/cli/run_cli.hpp>

#include <cstdlib>
#include <numeric>

namespace {

using coppice::Goal;
using coppice::Solution;

// Three different digits below the limit, in rising order. Their sum is to be least.
template <int Lowest>
struct Triples {
    using Node = Solution;
    static constexpr bool minimise = true;
    int limit;

    Node root() const { return {}; }
    bool is_solution(const Node& digits) const { return digits.size() == 3; }
    Solution solution(const Node& digits) const { return digits; }
    int objective(const Node& digits) const { return std::reduce(digits.begin(), digits.end()); }
    void expand(const Node& digits, auto&& child) const {
        for (int next = digits.empty() ? Lowest : digits.back() + 1; next < limit; ++next) {
            Node longer = digits;
            longer.push_back(next);
            child(longer);
        }
    }
};

// It throws on a short answer, and dies on a long one.
bool is_triple(int limit, const Solution& digits) {
    if (digits.size() > 3) std::abort();
    return 0 <= digits.at(0) && digits.at(0) < digits.at(1) && digits.at(1) < digits.at(2) &&
           digits.at(2) < limit;
}

}  // namespace

int main(int argc, char** argv) {
    coppice::Registry registry;
    registry.add<int>("triples", "", Goal::best)
        .strategy<Triples<0>>("textbook", "")
        .strategy<Triples<0>>("sound", "")
        .strategy<Triples<1>>("hasty", "")
        .family("below", {{"limit", 6, 3, 10}},
                [](const auto& given, coppice::Random&) { return given.integer("limit"); })
        .verifier(is_triple)
        .objective(
            [](int limit, const Solution& digits) { return Triples<0>{limit}.objective(digits); });
    return coppice::run_cli(argc, argv, registry);
}
