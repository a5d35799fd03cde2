// A user's puzzle whose last strategy, and so its default, prunes too much; and one with a rule
// that does.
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

// The ways to climb so many stairs by steps of 1 and 2. `step` only wastes time.
template <int LastSoundTotal>
struct Stairs {
    using Node = int;
    int total;
    struct Rules {
        coppice::PruningRule over{"over", "It is past the top"};
        coppice::PruningRule odd{"odd", "It is on the third stair"};
        int step = coppice::strategy_option(coppice::IntegerParameter{"step", 1, 1, 5});
    } rules{};

    Node root() const { return 0; }
    bool is_solution(Node stair) const { return stair == total; }
    void expand(Node stair, auto&& child) const {
        if (stair > total) return;
        for (int next = stair + 1; next <= stair + 2; ++next) {
            if (rules.over.cuts([&] { return next > total; })) continue;
            if (rules.odd.cuts([&] { return total > LastSoundTotal && next == 3; })) continue;
            child(next);
        }
        for (int wasted = 1; wasted < rules.step; ++wasted) child(total + 1);
    }
};

// A `Blur` of 2 takes two stairs for one.
template <int Blur>
struct MergedStairs : Stairs<20> {
    explicit MergedStairs(int stairs) : Stairs{stairs} {}
    int merge_key(Node stair) const { return stair / Blur; }
};

// The cheapest way up, if landing on stair n costs 1e-7 / n.
struct Tolls {
    using Node = Solution;
    static constexpr bool minimise = true;
    int total;

    static int stair_of(const Node& stairs) { return stairs.empty() ? 0 : stairs.back(); }

    Node root() const { return {}; }
    bool is_solution(const Node& stairs) const { return stair_of(stairs) == total; }
    Solution solution(const Node& stairs) const { return stairs; }
    double objective(const Node& stairs) const {
        return std::transform_reduce(stairs.begin(), stairs.end(), 0.0, std::plus(),
                                     [](int stair) { return 1e-7 / stair; });
    }
    void expand(Node stairs, auto&& child) const {
        stairs.push_back(stair_of(stairs));
        for (int step = 1; step <= 2 && ++stairs.back() <= total; ++step) child(stairs);
    }
};

// A step can cost less than this.
struct DearTolls : Tolls {
    explicit DearTolls(int stairs) : Tolls{stairs} {}
    double bound(const Node& stairs) const { return objective(stairs) + 1e-7; }
};

struct SevenRules {
    coppice::PruningRule a{"a", ""}, b{"b", ""}, c{"c", ""}, d{"d", ""}, e{"e", ""}, f{"f", ""},
        g{"g", ""};
};

coppice::Registry with_rules() {
    coppice::Registry registry;
    const auto add = [&](const char* name) {
        return registry.add<int>(name, "", Goal::count)
            .family("stairs", {{"total", 8, 2, 20}},
                    [](const auto& given, coppice::Random&) { return given.integer("total"); });
    };
    add("sums").strategy<Stairs<20>>("steps", "");
    add("hasty").strategy<Stairs<4>>("steps", "");
    add("guarded").strategy<Stairs<20>>("steps", "").strategy<Stairs<4>>("lossy", "");
    registry.add<int>("unproven", "", Goal::best)
        .strategy<Triples<1>>("textbook", "", {Goal::best})
        .strategy<Triples<0>>("sound", "", {Goal::best})
        .family("below", {{"limit", 6, 4, 10}},
                [](const auto& given, coppice::Random&) { return given.integer("limit"); })
        .verifier(is_triple);
    add("merged").strategy<MergedStairs<1>>("steps", "");
    add("blurred").strategy<MergedStairs<2>>("steps", "");
    registry.add<int>("tolls", "", Goal::best)
        .strategy<Tolls, Goal::best>("steps", "")
        .family("stairs", {}, [](const auto&, coppice::Random&) { return 8; });
    registry.add<int>("dear", "", Goal::best)
        .strategy<DearTolls, Goal::best>("steps", "")
        .family("stairs", {}, [](const auto&, coppice::Random&) { return 8; });
    add("many").strategy<Stairs<20>>("steps", "").rules<SevenRules>();
    return registry;
}

}  // namespace

int main(int argc, char** argv) {
    if (std::getenv("UNSOUND_HAS_RULES")) return coppice::run_cli(argc, argv, with_rules());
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
