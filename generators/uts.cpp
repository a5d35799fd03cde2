#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/generators/built_in.hpp>
#include <coppice/kernels/uts/settings.hpp>
#include <coppice/kernels/uts/tree.hpp>

namespace coppice::uts {
namespace {

Instance sample(const Parameters& parameters, Random& /*random*/) {
    return sample_tree(parameters.text("tree"));
}

Instance binomial(const Parameters& parameters, Random& random) {
    return {.kind = Kind::binomial,
            .b0 = parameters.real("b0"),
            .q = parameters.real("q"),
            .m = parameters.integer("m"),
            .root = random.between(0, max_root)};
}

Instance geometric(const Parameters& parameters, Random& random) {
    const std::size_t shape = find_name("shape", parameters.text("shape"), shape_names());
    return {.kind = Kind::geometric,
            .shape = static_cast<Shape>(shape),
            .b0 = parameters.real("b0"),
            .depth = parameters.integer("depth"),
            .root = random.between(0, max_root)};
}

void require_binomial_to_end(const Parameters& parameters) {
    if (const double mean = parameters.real("q") * parameters.integer("m"); mean >= 1) {
        throw UserError("expected q * m below 1, so that the tree ends, found {}", mean);
    }
}

void require_geometric_to_end(const Parameters& parameters) {
    if (parameters.text("shape") != "expdec") return;
    if (parameters.real("b0") <= 1 || parameters.integer("depth") < least_depth(Shape::expdec)) {
        throw UserError(
            "expected b0 and depth above 1, so that an expdec tree ends, found {} and {}",
            parameters.text("b0"), parameters.text("depth"));
    }
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.family({
        .name = "sample",
        .summary = "The benchmark's published trees; the seed is ignored",
        .parameters = {ChoiceParameter{"tree", "T1", sample_names(), "the tree's name"}},
        .generate = sample,
        .solvable = true,
        .small_sizes = std::vector<Settings>{},  // none of them is small
    });
    puzzle.family({
        .name = "binomial",
        .summary = "Below the root, m children or none; deep and very uneven as q * m nears 1",
        .parameters = {RealParameter{"b0", 2000, 0, max_branching, "children of the root"},
                       RealParameter{"q", 0.124, 0, 1, "the chance of having children"},
                       IntegerParameter{"m", 8, 1, 100, "children of a node that has any"}},
        .generate = binomial,
        .validate = require_binomial_to_end,
        .solvable = true,
        .small_sizes =
            std::vector<Settings>{
                {{"b0", "0"}}, {{"b0", "3"}, {"q", "0.1"}}, {{"b0", "200"}, {"q", "0.12"}}},
    });
    puzzle.family({
        .name = "geometric",
        .summary = "Geometrically many children, with a mean that follows the shape",
        .parameters = {ChoiceParameter{"shape", "fixed", shape_names(), "how the mean changes"},
                       RealParameter{"b0", 4, 0, max_branching, "the mean at the root"},
                       IntegerParameter{"depth", 8, 1, max_depth, "the scale of the shape"}},
        .generate = geometric,
        .validate = require_geometric_to_end,
        .solvable = true,
        .small_sizes = std::vector<Settings>{{{"depth", "1"}},
                                             {{"depth", "4"}, {"shape", "cyclic"}},
                                             {{"depth", "5"}},
                                             {{"depth", "6"}, {"shape", "expdec"}},
                                             {{"depth", "8"}, {"shape", "linear"}}},
    });
}

}  // namespace coppice::uts
