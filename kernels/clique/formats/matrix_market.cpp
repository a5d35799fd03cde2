// An entry in row i and column j joins the vertices i and j.
#include <coppice/kernels/clique/formats/formats.hpp>

#include <fmt/format.h>

namespace coppice::clique {
namespace {

using detail::Reader;

// Takes the rest of the line, which is a number, a complex one, or nothing.
bool has_value_zero(Reader& reader) {
    bool is_zero = reader.peek() != '\n';
    while (reader.peek() != '\n') {
        const std::string value = reader.word();
        is_zero &= value.find_first_not_of("+-.0") == value.find_first_of("eE");
    }
    return is_zero;
}

}  // namespace

Instance read_matrix_market(Reader& reader) {
    const int vertices = static_cast<int>(reader.integer("the number of rows", 0, max_vertices));
    if (!reader.accept(std::to_string(vertices))) {
        reader.expected(fmt::format("{} columns, since a graph's matrix is square", vertices));
    }
    const Reader::Place promise = reader.place();
    const std::int64_t promised = reader.integer("the number of entries", 0, INT64_MAX);
    reader.end_line("the number of entries");

    const auto vertex = [&] {
        return static_cast<int>(reader.integer("a vertex", 1, vertices)) - 1;
    };
    std::vector<Instance::Edge> edges;
    for (; !reader.at_end(); reader.wrap()) {
        const Instance::Edge edge{vertex(), vertex()};
        const Reader::Place value = reader.place();
        if (has_value_zero(reader) && edge.first != edge.second) {
            reader.fail(value,
                        "an entry of 0 could be an edge or none; remove such entries, or remove "
                        "the column of values");
        }
        edges.push_back(edge);
    }
    if (std::ssize(edges) < promised) fail_as_cut_off(reader, promise, promised, std::ssize(edges));
    return {vertices, edges};
}

}  // namespace coppice::clique
