// Maximum clique: the verifier and the strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/clique/formats/formats.hpp>
#include <coppice/kernels/ladder.hpp>

#include <fmt/format.h>

namespace coppice::clique {
namespace {

detail::Fault verify(const Instance& graph, Goal /*goal*/, const Solution& clique) {
    std::vector<int> vertices;
    for (const int number : clique) {
        const std::optional<int> vertex = graph.vertex_numbered(number);
        if (!vertex) {
            return fmt::format("there is no vertex {}; they are numbered {}", number,
                               graph.is_numbered_from_one() ? "from 1" : "as in the file");
        }
        for (const int other : vertices) {
            if (other == vertex) return fmt::format("vertex {} is listed twice", number);
            if (graph.joins(other, *vertex)) continue;
            return fmt::format("no edge joins {} and {}", graph.number_of(other), number);
        }
        vertices.push_back(*vertex);
    }
    return std::nullopt;
}

std::int64_t size_of(const Instance& /*graph*/, const Solution& clique) {
    return std::ssize(clique);
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "clique", "Find a largest set of vertices that are all joined (DIMACS)", Goal::best);
    COPPICE_ADD_STRATEGY(puzzle, add_size_bound);
    COPPICE_ADD_STRATEGY(puzzle, add_colour);
    COPPICE_ADD_STRATEGY(puzzle, add_degeneracy);
    COPPICE_ADD_STRATEGY(puzzle, add_rules);
    COPPICE_ADD_STRATEGY(puzzle, add_squeeze);
    COPPICE_ADD_STRATEGY(puzzle, add_cores);
    puzzle.format(read, write).comments(is_comment).binary_format(binary_as_text);
    return puzzle.verifier(verify).objective(size_of);
}

}  // namespace coppice::clique
