// The formats of the Second DIMACS Implementation Challenge.
#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/kernels/clique/formats/formats.hpp>

#include <fmt/format.h>

#include <charconv>

namespace coppice::clique {
namespace {

using detail::Reader;

// After the 'p'.
int read_vertices(Reader& reader) {
    const auto accepts = [&](const char* word) { return reader.accept(word); };
    if (std::ranges::none_of(std::array{"edge", "edges", "col", "clq"}, accepts)) {
        reader.expected("'edge', 'col' or 'clq' after 'p'");
    }
    return static_cast<int>(reader.integer("the number of vertices", 0, max_vertices));
}

}  // namespace

Instance read_dimacs(Reader& reader) {
    const int vertices = read_vertices(reader);
    const Reader::Place promise = reader.place();
    const std::int64_t promised = reader.integer("the number of edges", 0, INT64_MAX);
    reader.end_line("the number of edges");

    const auto vertex = [&] {
        return static_cast<int>(reader.integer("a vertex", 1, vertices)) - 1;
    };
    std::vector<Instance::Edge> edges;
    while (!reader.at_end()) {
        // The others give weights, coordinates and a generator's parameters.
        if (reader.symbol("a line that starts with 'e', 'n' or 'c'", "ENDVX") != 'E') {
            reader.skip_line();
            continue;
        }
        edges.push_back({vertex(), vertex()});
        reader.end_line("an edge's two vertices");
    }
    Instance graph(vertices, edges);
    std::int64_t ends =
        2 * std::ranges::count_if(edges, [](auto edge) { return edge.first == edge.second; });
    for (int each = 0; each < vertices; ++each) ends += std::ssize(graph.neighbours(each));
    // Some published files list each edge twice, and may count its lines or the edge.
    if (ends / 2 < promised && std::ssize(edges) != promised)
        fail_as_cut_off(reader, promise, promised, ends / 2);
    return graph;
}

// A line gives the length of a preamble of text. Then each vertex has a row of bits, padded to
// whole bytes, for the vertices up to itself.
std::string binary_as_text(std::string bytes, const std::string& source) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), length);
    std::string_view rest = std::string_view(bytes).substr(end - bytes.data());
    if (error != std::errc() || !(rest.starts_with("\nc") || rest.starts_with("\np"))) return bytes;
    const std::string_view preamble =
        std::string_view(bytes).substr(0, end - bytes.data() + 1 + std::min(length, rest.size()));
    Reader reader(preamble, source, is_comment);
    reader.skip_line();
    if (!reader.accept("p")) reader.expected("a line such as 'p edge 200 1500' in binary DIMACS");
    const int vertices = read_vertices(reader);

    rest = std::string_view(bytes).substr(preamble.size());
    std::string lines;
    std::size_t edges = 0;
    for (int a = 0; a < vertices; rest.remove_prefix(a++ / 8 + 1)) {
        if (std::ssize(rest) <= a / 8)
            reader.fail(0, fmt::format("this binary DIMACS file is cut off at vertex {} of {}",
                                       a + 1, vertices));
        for (int b = 0; b < a; ++b) {
            if ((rest[b / 8] & 0x80 >> b % 8) == 0) continue;
            fmt::format_to(std::back_inserter(lines), "e {} {}\n", b + 1, a + 1);
            ++edges;
        }
        if (lines.size() > max_instance_bytes)
            reader.fail(0, fmt::format("as text, this graph is larger than the limit of {} MiB",
                                       max_instance_bytes >> 20));
    }
    if (!rest.empty()) {
        reader.fail(0, "this binary DIMACS file has bytes left over; was it copied as text?");
    }
    return fmt::format("p edge {} {}\n", vertices, edges) + lines;
}

}  // namespace coppice::clique
