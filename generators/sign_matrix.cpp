#include <coppice/generators/built_in.hpp>

#include <algorithm>
#include <numeric>

namespace coppice::sign_matrix {
namespace {

Instance from_prefix_sums(const std::vector<int>& sums, int range) {
    const int n = std::ssize(sums) - 1;
    Instance matrix{range, std::vector(n, std::vector(n, 0))};
    for (int i = 0; i < n; ++i) {
        for (int j = i; j < n; ++j) {
            matrix.signs[i][j] = (sums[j + 1] > sums[i]) - (sums[j + 1] < sums[i]);
        }
    }
    return matrix;
}

Instance planted(const Parameters& parameters, Random& random) {
    const int range = parameters.integer("range");
    std::vector<int> sums = {0};
    for (int left = parameters.integer("n"); left > 0; --left) {
        sums.push_back(sums.back() + random.between(-range, range));
    }
    return from_prefix_sums(sums, range);
}

Instance weak_order(const Parameters& parameters, Random& random) {
    const int n = parameters.integer("n");
    std::vector<int> ranks(n + 1);
    for (int& rank : ranks) rank = random.between(0, n);
    return from_prefix_sums(ranks, parameters.integer("range"));
}

Instance flipped(const Parameters& parameters, Random& random) {
    Instance matrix = planted(parameters, random);
    int& sign = matrix.signs[random.between(0, parameters.integer("n") - 1)].back();
    sign = (sign + 1 + random.between(1, 2)) % 3 - 1;
    return matrix;
}

Settings size(int n, int range) {
    return {{"n", std::to_string(n)}, {"range", std::to_string(range)}};
}

FamilySpec<Instance> family(std::string name, std::string summary,
                            Instance (*generate)(const Parameters&, Random&),
                            std::optional<bool> solvable) {
    return {
        .name = std::move(name),
        .summary = std::move(summary),
        .parameters = {IntegerParameter{"n", 10, 1, max_n, "the sequence's length"},
                       IntegerParameter{"range", 10, 1, max_range, "the largest magnitude"}},
        .generate = generate,
        .solvable = solvable,
        .small_sizes = std::vector<Settings>{size(1, 1), size(1, max_range), size(2, 1), size(3, 2),
                                             size(4, 10), size(7, 4), size(12, 3), size(max_n, 1)}};
}

constexpr int judge_n = 10;
constexpr int judge_range = 10;

bool judge_allows(const Instance& matrix) {
    return std::ssize(matrix.signs) <= judge_n && matrix.range == judge_range;
}

// Eleven different prefix sums, with the lowest next to the highest: one number must be 10 or -10.
Instance needing_the_range(int sign, Random& random) {
    std::vector<int> sums(judge_n - 1);
    std::iota(sums.begin(), sums.end(), 1);
    random.shuffle(sums);
    sums.insert(sums.begin() + random.between(0, judge_n - 1), {0, judge_range});
    for (int& sum : sums) sum *= sign;
    return from_prefix_sums(sums, judge_range);
}

std::vector<Instance> judge_tests(Random& random) {
    std::vector<Instance> matrices;
    for (int n = 1; n <= judge_n; ++n) {
        // Small numbers make many sums 0.
        for (const int largest : {1, 3, judge_range}) {
            matrices.push_back(planted(Parameters(size(n, largest)), random));
            matrices.back().range = judge_range;
        }
        matrices.push_back(weak_order(Parameters(size(n, judge_range)), random));
    }
    for (const int sign : {-1, 0, 1}) {
        for (const int n : {1, judge_n}) {
            std::vector<int> sums = {0};
            while (std::ssize(sums) <= n) sums.push_back(sums.back() + sign);
            matrices.push_back(from_prefix_sums(sums, judge_range));
        }
        if (sign != 0) matrices.push_back(needing_the_range(sign, random));
    }
    return matrices;
}

// Drops the first or the last number, or else joins two neighbours into one.
Instance without_prefix_sum(Instance matrix, int dropped) {
    const int n = std::ssize(matrix.signs);
    matrix.signs.erase(matrix.signs.begin() + std::min(dropped, n - 1));
    for (std::vector<int>& row : matrix.signs) row.erase(row.begin() + std::max(dropped - 1, 0));
    return matrix;
}

std::vector<Instance> simpler(const Instance& matrix) {
    const int n = std::ssize(matrix.signs);
    std::vector<Instance> matrices;
    for (int sum = n; n > 1 && sum >= 0; --sum) matrices.push_back(without_prefix_sum(matrix, sum));
    return matrices;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler).judge(
        {.allows = judge_allows, .tests = judge_tests, .solvable = true});
    puzzle.family(family("planted", "The signs of a random sequence", planted, true));
    puzzle.family(family("weak-order",
                         "A random order of the prefix sums, with ties; may not fit the range",
                         weak_order, std::nullopt));
    puzzle.family(family("flipped",
                         "Planted, with one sign of the last column changed; some stay solvable",
                         flipped, std::nullopt));
}

}  // namespace coppice::sign_matrix
