// Checks the engines against their targets and hand-written rivals. docs/findings.md has the
// method.
#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/bench/solving/cluster.hpp>
#include <coppice/bench/worker/protocol.hpp>
#include <coppice/bench/worker/serve.hpp>
#include <coppice/parallel/engines/threads.hpp>
#include <coppice/results/export/markdown.hpp>

#include "rivals.hpp"
#include "rows.hpp"
#include "workloads.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace coppice::yardsticks {
namespace {

struct Request {
    std::vector<std::string> rows;
    std::vector<std::string> except;
    int rounds = 8;
    std::string once;
    std::string graphs;
    std::string boards;

    bool wants(std::string_view row) const {
        if (std::ranges::count(except, row) > 0) return false;
        return rows.empty() ? row != "mpi" : std::ranges::count(rows, row) > 0;
    }
};

std::unique_ptr<Cluster> two_ranks() {
    std::unique_ptr<Cluster> world = bench::join_cluster();
    if (world->ranks() == 2) return world;
    throw UserError("the row mpi needs 2 ranks: mpirun -n 2 --bind-to none yardsticks mpi");
}

void run_once(const Groups& groups, const std::string& wanted) {
    std::string known;
    for (const auto& [tree, group] : groups) {
        for (const auto& [contender_name, contender] : group.contenders) {
            const std::string name = fmt::format("{}/{}", tree, contender_name);
            if (name == wanted) return fmt::print("{}\n", contender.count());
            known += "\n  " + name;
        }
    }
    throw UserError("'{}' is none of:{}", wanted, known);
}

void run(const Request& request) {
    const std::unique_ptr<Cluster> cluster = request.wants("mpi") ? two_ranks() : nullptr;
    if (cluster && cluster->rank() > 0) return follow_rank_zero(*cluster);

    Plan plan{cluster.get(), request.graphs, request.boards};
    for (const Yardstick& row : all_yardsticks()) {
        if (request.wants(row.name)) row.add_to(plan);
    }
    if (request.once.empty()) {
        detail::warm_threads(threads);
        run_rounds(plan.groups, request.rounds);
        fmt::print("{}", results::to_markdown(table_of(plan.lines)));
    } else {
        run_once(plan.groups, request.once);
    }
    if (cluster) cluster->broadcast({});
}

}  // namespace
}  // namespace coppice::yardsticks

int main(int argc, char** argv) {
    using namespace coppice::yardsticks;
    if (argc == 2 && argv[1] == coppice::bench::worker_command) {
        coppice::bench::serve_as_worker(built_in_kernels(), {}, {});
        return 0;
    }
    Request request;
    CLI::App app("Times the engines against hand-written rivals, and prints a table of targets");
    const CLI::IsMember is_row(coppice::names_in(all_yardsticks()));
    app.add_option("ROW", request.rows, "Default: all but mpi, which runs on its own under mpirun")
        ->check(is_row);
    app.add_option("--except", request.except, "Rows to leave out")->check(is_row);
    app.add_option("--rounds", request.rounds, "Default: 8")->check(CLI::Range(2, 10'000));
    app.add_option("--once", request.once, "Run one contender once, untimed, as in T1/scalar");
    app.add_option("--graphs", request.graphs, "A folder of DIMACS files, for the row clique");
    app.add_option("--boards", request.boards, "A file of 15-puzzles, for the row passes");
    CLI11_PARSE(app, argc, argv);
    try {
        run(request);
    } catch (const std::exception& error) {
        fmt::print(stderr, "yardsticks: {}\n", error.what());
        return 1;
    }
}
