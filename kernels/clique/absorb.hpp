// Which candidates need a branch. The first colours, as many as the clique can add without beating
// the best, need none. San Segundo's infra-chromatic bound adds further vertices to those. Say that
// v has one neighbour w in one of those colours, and that no vertex of a second is joined to both.
// Then a clique has at most two vertices among v and those two colours, so they still count as two.
// Each colour may serve once.
#pragma once

#include <coppice/kernels/clique/graph.hpp>
#include <coppice/parallel/rule.hpp>

namespace coppice::clique {

// The colours that may still absorb a vertex.
template <int Words>
struct Spare {
    std::array<Bits<Words>, 64> colours;
    std::uint64_t usable = 0;

    bool absorbs(const Graph<Words>& graph, int vertex) {
        const Bits<Words>& around = graph.neighbours(vertex);
        for (std::uint64_t firsts = usable; firsts != 0; firsts &= firsts - 1) {
            const Bits<Words> met = around & colours[std::countr_zero(firsts)];
            if (met.count() != 1) continue;
            const Bits<Words> common = around & graph.neighbours(met.first());
            const std::uint64_t first = firsts & -firsts;
            for (std::uint64_t seconds = usable ^ first; seconds != 0; seconds &= seconds - 1) {
                if ((common & colours[std::countr_zero(seconds)]).any()) continue;
                usable ^= first | (seconds & -seconds);
                return true;
            }
        }
        return false;
    }
};

// With no rule, it always absorbs.
template <int Words>
[[gnu::noinline]] void choose_branches(const Graph<Words>& graph, Bits<Words> uncoloured, int slack,
                                       const std::optional<PruningRule>& absorb,
                                       Branches<Words>& branches) {
    Spare<Words> spare;
    int used = 0;
    for (; used < slack && uncoloured.any(); ++used) {
        const Bits<Words> before = uncoloured;
        graph.take_colour(uncoloured, [](int /*vertex*/) {});
        Bits<Words>& taken = spare.colours[used % 64];
        for (int word = 0; word < Words; ++word) {
            taken.words[word] = before.words[word] ^ uncoloured.words[word];
        }
        spare.usable |= std::uint64_t{1} << used % 64;
    }
    Bits<Words>(uncoloured).for_each([&](int vertex) {
        const auto test = [&] { return spare.absorbs(graph, vertex); };
        if (absorb ? absorb->cuts(test) : test()) uncoloured.remove(vertex);
    });
    graph.colour(uncoloured, used, branches);
}

}  // namespace coppice::clique
