// The formats of graphs, and the strategies for large and for planted ones.
#include <coppice/kernels/clique/peeling.hpp>
#include <coppice/kernels/instances.hpp>

#include "puzzles.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace coppice::test {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

detail::Instance graph_in_file(const std::string& bytes) {
    const Scratch folder;
    const Puzzle& graphs = puzzle("clique");
    return read_instance(graphs, instance_text_in(graphs, folder.write("file", bytes)), "file");
}

TEST(Graphs, EveryFormatGivesTheSameGraph) {
    const std::string triangle_with_a_tail = "p edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n";
    const std::string real = "%MatrixMarket matrix coordinate real general\n";
    const std::string gephi = "Source,Target,Type,Id,Label,Weight\n";
    for (const std::string& bytes : std::vector<std::string>{
             "c caf\xe9\np clq 4 4\nd 2 L2\nv 1 0.5 0.5\nn 1 7\ne 1 2\ne 3 1\ne 2 3\ne 4 3\n",
             "15\nc .\np edge 4 8\n\x00\x80\xc0\x20"s,
             "%%MatrixMarket matrix coordinate pattern symmetric\n% x\n4 4 4\n2 1\n3 1\n3 2\n4 3\n",
             real + "4 4 5\n2 1 .5\n3 1 1e0\n2 3 -10\n4 3 1\n4 4 0\n",
             "from node,to node\n1.0e+00 2.0\n1 3\n2 3\n3 4\n", "4 4 4\n2 1\n3 1\n3 2\n4 3\n",
             "# Nodes: 4 Edges: 5\n# FromNodeId\tToNodeId\n1\t2\n2\t1\n1\t3\n2\t3\n3\t4\n",
             gephi + "1,2,Mixed,0,,1\n1,3,Mixed,1,,1\n2,3,Mixed,2,,1\n3,4,Mixed,3,,1\n",
             "% sym weighted\n1 2 0.5 99\n1 3 1 99\n2 3 1 99\n3 4 1 99\n",
             "source,target\r\n1,2\r\n1,3\r\n,\r\n2,3\r\n\"3\";\"4\"\r\n"}) {
        EXPECT_EQ(puzzle("clique").write(graph_in_file(bytes)), triangle_with_a_tail) << bytes;
    }
}

TEST(Graphs, TheAnswerHasTheFilesOwnNumbers) {
    const Puzzle& graphs = puzzle("clique");
    const detail::Instance graph = graphs.parse("0 2000000000\n7 0\n2000000000 7\n7 9\n5 5\n");
    EXPECT_EQ(graphs.write(graph), "0 7\n0 2000000000\n5 5\n7 9\n7 2000000000\n");
    for (const detail::Strategy& rung : graphs.strategies) {
        EXPECT_EQ(graphs.solve(graph, Goal::best, rung.name).solution,
                  (Solution{0, 7, 2'000'000'000}));
        EXPECT_EQ(graphs.solve(graphs.parse("p edge 0 0"), Goal::best, rung.name).solution,
                  Solution{});
    }
    EXPECT_EQ(graphs.verify(graph, Goal::best, {0, 9}), "no edge joins 0 and 9");
    EXPECT_THAT(graphs.verify(graph, Goal::best, {1}).value(), HasSubstr("no vertex 1"));
}

TEST(Graphs, AFileThatIsCutOffOrCouldBeReadInTwoWaysIsRefused) {
    const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
    for (const auto& [bytes, error] : std::vector<std::pair<std::string, std::string>>{
             {"3 2\n1 2\n2 3\n", ":1:1: this line could be an edge, or the numbers of vertices"},
             {"0 1 1\n1 0 1\n1 1 0\n", ":1:1: this could be a matrix of 0 and 1"},
             {"% bip unweighted\n1 1\n1 2\n", ":1:1: this graph is bipartite"},
             {",a,b\n0,1,2\n1,2,3\n", ":1:2: by these names, the first two columns may not be"},
             {"count,u,v\n7,1,2\n", ":1:1: by these names"},
             {"id,source,target\n0,1,2\n", ":1:1: by these names"},
             {"source,target\n1,2\n#N/A,3\n", ":3:1: a vertex: expected a whole number"},
             {"source,target\nann,bob\n", ":2:1: expected a line such as"},
             {"# Nodes: 3 Edges: 3\n1 2\n2 3\n", ":1:19: expected 3 edges, found only 2"},
             {"1 2\n1.5 3\n", ":2:1: a vertex: expected a whole number"},
             {"4 3\n2\n1 3\n", ":2:2: expected a vertex"},
             {"1 2\n1 3 4\n", ":2:5: expected the end of the line after as many columns"},
             {banner + "3 3 1\n2 1 0.0\n", ":3:5: an entry of 0 could be an edge or none"},
             {banner + "3 4 1\n2 1 1\n", ":2:3: expected 3 columns"},
             {banner + "3 3 2\n2 1 1\n", ":2:5: expected 2 edges, found only 1"},
             {"%%MatrixMarket matrix array real general\n1 1\n1\n",
              ":1:23: expected 'matrix coordinate'"},
             {"11\np edge 4 4\n\x00\x80"s, ":1:1: this binary DIMACS file is cut off at vertex 3"},
             {"p edge 2 1\ne 1 \xe9", ":2:5: expected plain text"},
             {"p edge 10000001 0", ":1:8: the number of vertices: expected an integer from 0"},
             {"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x2b"s, ": this gzip file is cut off"}}) {
        EXPECT_THAT(refusal([own = bytes] { graph_in_file(own); }), HasSubstr("file" + error));
    }
}

TEST(Graphs, PeelingFindsTheDegeneracy) {
    clique::Instance grid(100);
    for (int cell = 0; cell < 100; ++cell) {
        if (cell % 10 < 9) grid.join(cell, cell + 1);
        if (cell < 90) grid.join(cell, cell + 10);
    }
    EXPECT_EQ(clique::Peeling(grid).degeneracy(), 2);
}

void expect_the_cliques_of_colour(const detail::Instance& graph) {
    const Puzzle& graphs = puzzle("clique");
    const Answer answer = graphs.solve(graph, Goal::best, "", {.threads = 2});
    EXPECT_EQ(answer.objective, graphs.solve(graph, Goal::best, "degeneracy").objective);
    EXPECT_EQ(answer.objective, answer.solution.value().size());
    EXPECT_EQ(graphs.verify(graph, Goal::best, *answer.solution), std::nullopt);
}

TEST(Graphs, CoresAgreeWithASearchOfTheWholeGraph) {
    for (const char* edges : {"edges=0", "edges=300", "edges=3000", "edges=20000"}) {
        expect_the_cliques_of_colour(puzzle("clique").generate("sparse", "vertices=600 "s + edges));
    }
}

// Each has a colouring of 12. In half of them, a clique that large has few other edges.
TEST(Graphs, SqueezeAgreesOnGraphsWithFewColours) {
    for (int index = 0; index < 20; ++index) {
        Random random(1, index);
        clique::Instance graph(120);
        for (int a = 0; a < 120; ++a) {
            for (int b = 0; b < a; ++b) {
                const double chance = index % 2 == 1 || b >= 12 ? 0.5 + 0.01 * index
                                      : a < 12                  ? 1
                                                                : 0.3;
                if (a % 12 != b % 12 && random.chance(chance)) graph.join(a, b);
            }
        }
        expect_the_cliques_of_colour(graph);
    }
}

TEST(Graphs, OnlyCoresTakesALargeOne) {
    const Puzzle& graphs = puzzle("clique");
    const detail::Instance graph = graphs.parse("p edge 50000 3\ne 7 900\ne 7 50000\ne 900 50000");
    EXPECT_EQ(graphs.solve(graph, Goal::best).solution, (Solution{7, 900, 50'000}));
    EXPECT_THROW(graphs.solve(graph, Goal::best, "rules"), detail::NoRoom);
}

}  // namespace
}  // namespace coppice::test
