#include "cliques.hpp"

#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/glob.hpp>
#include <coppice/kernels/clique/graph.hpp>

namespace coppice::yardsticks {
namespace {

template <int Words>
class ColourByHand {
public:
    explicit ColourByHand(const clique::Instance& instance)
        : graph_(instance, by_falling_degree(instance)) {
        expand(graph_.all());
    }

    std::uint64_t largest() const { return best_.size(); }

private:
    void expand(clique::Bits<Words> candidates) {
        clique::Branches<Words> branches;
        graph_.colour(candidates, 0, branches);
        for (int i = branches.count - 1;
             i >= 0 && clique_.size() + branches.colour[i] > best_.size(); --i) {
            const int vertex = branches.vertex[i];
            const clique::Bits<Words> next = candidates & graph_.neighbours(vertex);
            clique_.push_back(vertex);
            if (next.any()) {
                expand(next);
            } else if (clique_.size() > best_.size()) {
                best_ = clique_;
            }
            clique_.pop_back();
            candidates.remove(vertex);
        }
    }

    clique::Graph<Words> graph_;
    std::vector<int> clique_;
    std::vector<int> best_;
};

CliqueGraph contenders_on(const std::string& name, const detail::Instance& instance) {
    const auto graph = std::any_cast<clique::Instance>(instance);
    if (graph.vertices() > clique::Bits<8>::capacity)
        throw UserError("{} has over 512 vertices", name);
    return {from_kernel(name, "clique", "colour", instance, Goal::best),
            from_kernel(name, "clique", "rules", instance, Goal::best), [graph] {
                return graph.vertices() <= clique::Bits<4>::capacity
                           ? ColourByHand<4>(graph).largest()
                           : ColourByHand<8>(graph).largest();
            }};
}

}  // namespace

std::vector<CliqueGraph> clique_graphs(const std::string& folder) {
    std::vector<CliqueGraph> graphs;
    if (folder.empty()) {
        for (const auto& [vertices, density] : {std::pair("200", "0.8"), {"500", "0.5"}}) {
            graphs.push_back(contenders_on(
                fmt::format("G({}, {})", vertices, density),
                instance_of("clique", "uniform", {{"vertices", vertices}, {"density", density}})));
        }
        return graphs;
    }
    for (const std::filesystem::path& file : files_matching(folder, "*.clq")) {
        graphs.push_back(contenders_on(
            file.stem(), built_in("clique").read(read_text_file(file), file).front()));
    }
    if (graphs.size() < 2) throw UserError("{} has fewer than two .clq files", folder);
    return graphs;
}

}  // namespace coppice::yardsticks
