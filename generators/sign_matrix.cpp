#include <coppice/generators/built_in.hpp>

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

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.family(family("planted", "The signs of a random sequence", planted, true));
    puzzle.family(family("weak-order",
                         "A random order of the prefix sums, with ties; may not fit the range",
                         weak_order, std::nullopt));
    puzzle.family(family("flipped",
                         "Planted, with one sign of the last column changed; some stay solvable",
                         flipped, std::nullopt));
}

}  // namespace coppice::sign_matrix
