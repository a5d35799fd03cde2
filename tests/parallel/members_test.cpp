// The optional members of a problem: their forms, and values at the edge of their types.
#include "problems.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <stdexcept>
#include <vector>

namespace {

using namespace coppice;

// A root with one solution for each value.
template <class Value>
struct Values {
    using Node = int;
    std::vector<Value> values;

    Node root() const { return -1; }
    bool is_solution(Node node) const { return node >= 0; }
    void expand(Node /*node*/, auto&& child) const {
        for (int i = 0; i < static_cast<int>(values.size()); ++i) child(i);
    }
    Value objective(Node node) const { return values[node]; }
};

template <class Value>
struct Weights : Values<Value> {
    Value weight(int node) const { return this->values[node]; }
};

template <class Value>
struct Costs : Values<Value> {
    static constexpr bool minimise = true;
};

// The root is a solution too, so there is an incumbent before its bound is asked for.
struct Unbounded : Values<int> {
    static constexpr bool expand_solutions = true;
    bool is_solution(Node /*node*/) const { return true; }
    void expand(Node node, auto&& child) const {
        if (node < 0) Values::expand(node, child);
    }
    int objective(Node node) const { return node < 0 ? 0 : values[node]; }
    std::uint64_t bound(Node /*node*/) const { return std::numeric_limits<std::uint64_t>::max(); }
};

constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
constexpr auto highest = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t half = std::uint64_t{1} << 63;

TEST(Members, ObjectivesMayBeAnyInt64) {
    EXPECT_EQ(find_best(Values<std::int64_t>{{lowest}}).objective, lowest);
    EXPECT_EQ(find_best(Values<std::int64_t>{{lowest, highest, 0}}).objective, highest);
    EXPECT_EQ(find_best(Costs<std::int64_t>{{{highest}}}).objective, highest);
    EXPECT_EQ(find_best(Costs<std::int64_t>{{{highest, lowest, 0}}}).objective, lowest);
}

TEST(Members, AnUnsignedObjectiveNeverWraps) {
    EXPECT_EQ(find_best(Values<std::uint64_t>{{1, half - 1}}).objective, highest);
    EXPECT_THROW(find_best(Values<std::uint64_t>{{1, half}}), std::overflow_error);
}

TEST(Members, AHugeUnsignedBoundPrunesNothing) {
    EXPECT_EQ(find_best(Unbounded{{{3, 7}}}).objective, 7);
}

TEST(Members, CountsNeverWrap) {
    for (const Engine engine : test::local_engines) {
        const Options options{.engine = engine, .threads = 2};
        EXPECT_EQ(count_solutions(Weights<std::uint64_t>{{{half, half - 1}}}, options).solutions,
                  std::numeric_limits<std::uint64_t>::max());
        EXPECT_THROW(count_solutions(Weights<std::uint64_t>{{{half, half}}}, options),
                     std::overflow_error);
        EXPECT_THROW(count_solutions(Weights<int>{{{2, -1}}}, options), std::invalid_argument);
    }
}

template <bool InPlace>
struct NeverThrows {
    static constexpr bool in_place = InPlace;
    using Node = int;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == 12; }
    std::uint64_t objective(Node /*depth*/) const { return half; }
    void expand(Node depth, auto&& child) const noexcept {
        ++depth;
        for (int i = 0; i < 2; ++i) child(depth);
    }
};

template <bool InPlace>
void expect_errors_to_pass_noexcept() {
    struct Heavy : NeverThrows<InPlace> {
        std::uint64_t weight(int /*depth*/) const { return half; }
    };
    const NeverThrows<InPlace> problem;
    const auto refuse = [](const auto&) { throw std::range_error("enough"); };
    for (const Engine engine : test::local_engines) {
        Options options{.engine = engine, .threads = 2};
        EXPECT_THROW(count_solutions(Heavy{}, options), std::overflow_error);
        EXPECT_THROW(find_best(problem, options), std::overflow_error);
        EXPECT_THROW(for_each_solution(problem, refuse, options), std::range_error);
        options.on_progress = refuse;
        options.progress_every = std::chrono::nanoseconds(1);
        EXPECT_THROW(count_solutions(problem, options), std::range_error);
    }
}

TEST(Members, ErrorsReachTheCallerThroughANoexceptExpand) {
    expect_errors_to_pass_noexcept<false>();
    expect_errors_to_pass_noexcept<true>();
}

struct NotStatic : Values<int> {
    const bool minimise = true;
    bool expand_solutions = true;
};
struct NotConstant : Values<int> {
    static inline bool minimise = true;
    static inline bool expand_solutions = true;
};
struct Functions final : Values<int> {
    static constexpr bool minimise() { return true; }
    bool expand_solutions() const { return true; }
};
class Private : public Values<int> {
    [[maybe_unused]] static constexpr bool minimise = true;
    [[maybe_unused]] static constexpr bool expand_solutions = true;
};
struct American : Values<int> {
    static constexpr bool minimize = true;
};
struct NotConst : Values<int> {
    int weight(const Node& node);
    int bound(const Node& node);
};
struct Fractions : Values<int> {
    double weight(const Node& node) const;
    double bound(const Node& node) const;
};
struct Knapsack : Values<int> {
    static constexpr bool minimise = false;
    static const bool expand_solutions = true;
    std::vector<int> weight;
    int bound;
};

class PrivateData : public Values<int> {
public:
    PrivateData() : Values{{3, 7}} {}
    int total() const { return weight[0] + bound; }

private:
    std::vector<int> weight = {1};  // NOLINT(readability-identifier-naming)
    int bound = 0;                  // NOLINT(readability-identifier-naming)
};
class PrivateHelpers final : public Values<int> {
public:
    PrivateHelpers() : Values{{3, 7}} {}

private:
    int weight(std::size_t item) const { return values[item]; }
    int weight(Node node, int times) const { return values[node] * times; }
    int bound() const { return values.back(); }
};
// Only a count reads `weight`.
class WeighsItsLoad : public Values<int> {
public:
    WeighsItsLoad() : Values{{3, 7}} {}
    int objective(Node node) const { return weight(node); }

private:
    int weight(Node node) const { return values[node]; }
};

TEST(Members, PrivateNamesakesAreLeftAlone) {
    EXPECT_EQ(count_solutions(PrivateData()).solutions, 2);
    EXPECT_EQ(find_best(PrivateData()).objective, 7);
    EXPECT_EQ(count_solutions(PrivateHelpers()).solutions, 2);
    EXPECT_EQ(find_best(PrivateHelpers()).objective, 7);
    EXPECT_EQ(find_best(WeighsItsLoad()).objective, 7);
}

template <class... P>
constexpr bool all_have_bad_flags = ((detail::BadMinimise<P> &&
                                      detail::BadExpandSolutions<P>)&&...);

static_assert(all_have_bad_flags<NotStatic, NotConstant, Functions, Private>);
static_assert(detail::BadMinimise<American>);
static_assert(detail::BadWeight<NotConst> && detail::BadBound<NotConst>);
static_assert(detail::BadWeight<Fractions> && detail::HasRealBound<Fractions>);
static_assert(detail::check_members<Knapsack, detail::BestGoal>());

struct Capital : Values<int> {
    static constexpr bool Minimise = true;  // NOLINT(readability-identifier-naming)
    static constexpr bool expand_solution = true;
};
struct Contradictory : Costs<int> {
    static constexpr bool maximize = true;
};
// It says only what is so, or is no flag of the type's.
struct Redundant : Values<int> {
    static constexpr bool maximise = true;
    static constexpr bool expand_solution = false;
    static constexpr int minimum = 1;
    bool minimising = true;
    std::vector<int> weights;
};

static_assert(detail::MisspellsMinimise<Capital> && detail::MisspellsExpandSolutions<Capital>);
static_assert(detail::MisspellsMinimise<Contradictory>);
static_assert(detail::check_members<Redundant, detail::BestGoal>() &&
              detail::check_members<Redundant, detail::CountGoal>());

}  // namespace
