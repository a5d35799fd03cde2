// Maximum clique: the DIMACS text format, the verifier and the strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/reader.hpp>

#include <fmt/compile.h>

#include <algorithm>

namespace coppice::clique {
namespace {

using detail::Reader;

bool is_comment(std::string_view word) {
    return word.starts_with('c') || word.starts_with('C') || Reader::starts_with_hash(word);
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    Reader reader(text, source, is_comment);
    if (!reader.accept("p")) reader.expected("a line such as 'p edge 200 1500'");
    if (!reader.accept("edge") && !reader.accept("edges") && !reader.accept("col")) {
        reader.expected("'edge' or 'col' after 'p'");
    }
    Instance graph(static_cast<int>(reader.integer("the number of vertices", 1, max_vertices)));
    const Reader::Place promise = reader.place();
    const std::int64_t promised = reader.integer("the number of edges", 0, INT64_MAX);
    reader.end_line("the number of edges");

    const auto vertex = [&] {
        return static_cast<int>(reader.integer("a vertex", 1, graph.vertices())) - 1;
    };
    std::int64_t listed = 0;
    std::int64_t different = 0;
    while (!reader.at_end()) {
        if (reader.symbol("a line that starts with 'e', 'n' or 'c'", "EN") == 'E') {
            const int from = vertex();
            const int to = vertex();
            different += from == to || !graph.joins(from, to) ? 1 : 0;
            graph.join(from, to);
            ++listed;
            reader.end_line("an edge's two vertices");
        } else {
            vertex();
            reader.word();
            reader.end_line("a vertex's weight");
        }
    }
    // Some published files list each edge twice, and may count its lines or the edge.
    if (different < promised && listed != promised) {
        reader.fail(promise,
                    fmt::format("expected {} edges, found only {}; is the file cut off? If it is "
                                "whole, change this number to {}",
                                promised, different, different));
    }
    return {graph};
}

std::string write(const Instance& graph) {
    std::string edges;
    std::int64_t count = 0;
    for (int a = 0; a < graph.vertices(); ++a) {
        for (int b = a + 1; b < graph.vertices(); ++b) {
            if (!graph.joins(a, b)) continue;
            fmt::format_to(std::back_inserter(edges), FMT_COMPILE("e {} {}\n"), a + 1, b + 1);
            ++count;
        }
    }
    return fmt::format("p edge {} {}\n", graph.vertices(), count) + edges;
}

detail::Fault verify(const Instance& graph, Goal /*goal*/, const Solution& clique) {
    for (auto vertex = clique.begin(); vertex != clique.end(); ++vertex) {
        if (*vertex < 1 || *vertex > graph.vertices()) {
            return fmt::format("there is no vertex {}; they are numbered from 1", *vertex);
        }
        for (auto other = clique.begin(); other != vertex; ++other) {
            if (*other == *vertex) return fmt::format("vertex {} is listed twice", *vertex);
            if (graph.joins(*other - 1, *vertex - 1)) continue;
            return fmt::format("no edge joins {} and {}", *other, *vertex);
        }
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
    return puzzle.format(read, write).verifier(verify).objective(size_of);
}

}  // namespace coppice::clique
