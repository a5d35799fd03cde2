#include <coppice/generators/uts.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/uts/settings.hpp>
#include <coppice/kernels/uts/tree.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace coppice::uts {
namespace {

using detail::choice_parameter;
using detail::integer_parameter;
using detail::real_parameter;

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
    const std::size_t shape = detail::find_name("shape", parameters.text("shape"), shape_names());
    return {.kind = Kind::geometric,
            .shape = static_cast<Shape>(shape),
            .b0 = parameters.real("b0"),
            .depth = parameters.integer("depth"),
            .root = random.between(0, max_root)};
}

void require_binomial_to_end(detail::Settings& settings) {
    const Parameters parameters(settings);
    if (const double mean = parameters.real("q") * parameters.integer("m"); mean >= 1) {
        throw std::invalid_argument(
            fmt::format("expected q * m below 1, so that the tree ends, found {}", mean));
    }
}

void require_geometric_to_end(detail::Settings& settings) {
    const Parameters parameters(settings);
    if (parameters.text("shape") != "expdec") return;
    if (parameters.real("b0") <= 1 || parameters.integer("depth") < least_depth(Shape::expdec)) {
        throw std::invalid_argument(fmt::format(
            "expected b0 and depth above 1, so that an expdec tree ends, found {} and {}",
            parameters.text("b0"), parameters.text("depth")));
    }
}

}  // namespace

std::vector<detail::Family> families() {
    return {
        {.name = "sample",
         .summary = "The benchmark's published trees; the seed plays no part",
         .parameters = {choice_parameter("tree", "the tree's name", "T1", sample_names())},
         .generate = sample,
         .solvable = true},
        {.name = "binomial",
         .summary = "Below the root, m children or none; deep and very uneven as q * m nears 1",
         .parameters = {real_parameter("b0", "children of the root", "2000", 0, max_branching),
                        real_parameter("q", "the chance of having children", "0.124", 0, 1),
                        integer_parameter("m", "children of a node that has any", "8", 1, 100)},
         .generate = binomial,
         .complete = require_binomial_to_end,
         .solvable = true,
         .small_sizes = {{{"b0", "0"}},
                         {{"b0", "3"}, {"q", "0.1"}},
                         {{"b0", "200"}, {"q", "0.12"}}}},
        {.name = "geometric",
         .summary = "Geometrically many children, with a mean that follows the shape",
         .parameters = {choice_parameter("shape", "how the mean changes", "fixed", shape_names()),
                        real_parameter("b0", "the mean at the root", "4", 0, max_branching),
                        integer_parameter("depth", "the scale of the shape", "8", 1, max_depth)},
         .generate = geometric,
         .complete = require_geometric_to_end,
         .solvable = true,
         .small_sizes = {{{"depth", "1"}},
                         {{"depth", "4"}, {"shape", "cyclic"}},
                         {{"depth", "5"}},
                         {{"depth", "6"}, {"shape", "expdec"}},
                         {{"depth", "8"}, {"shape", "linear"}}}},
    };
}

}  // namespace coppice::uts
