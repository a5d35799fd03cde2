// The sample trees that come with the benchmark.
#include <coppice/base/names.hpp>
#include <coppice/kernels/uts/tree.hpp>

namespace coppice::uts {
namespace {

struct Sample {
    const char* name;
    Instance tree;
};

constexpr Instance geometric(Shape shape, double b0, int depth, int root) {
    return {.kind = Kind::geometric, .shape = shape, .b0 = b0, .depth = depth, .root = root};
}

constexpr Instance binomial(double q, int m, int root) {
    return {.kind = Kind::binomial, .b0 = 2000, .q = q, .m = m, .root = root};
}

constexpr auto samples = std::to_array<Sample>({
    {"T1", geometric(Shape::fixed, 4, 10, 19)},
    {"T2", geometric(Shape::cyclic, 6, 16, 502)},
    {"T3", binomial(0.124875, 8, 42)},
    {"T4", {.kind = Kind::hybrid, .b0 = 6, .depth = 16, .root = 1}},
    {"T5", geometric(Shape::linear, 4, 20, 34)},
    {"T1L", geometric(Shape::fixed, 4, 13, 29)},
    {"T2L", geometric(Shape::cyclic, 7, 23, 220)},
    {"T3L", binomial(0.200014, 5, 7)},
    {"T1XL", geometric(Shape::fixed, 4, 15, 29)},
    {"T1XXL", geometric(Shape::fixed, 4, 15, 19)},
    {"T2XXL", binomial(0.499999995, 2, 0)},
    {"T3XXL", binomial(0.499995, 2, 316)},
    {"T1WL", geometric(Shape::fixed, 4, 18, 19)},
    {"T2WL", binomial(0.4999999995, 2, 559)},
    {"T3WL", binomial(0.4999995, 2, 559)},
});

}  // namespace

Instance sample_tree(std::string_view name) { return find_named("tree", name, samples).tree; }

std::vector<std::string> sample_names() { return names_in(samples); }

}  // namespace coppice::uts
