// Holds the engines to their targets, against hand-written rivals. See docs/engines.md.
#include <coppice/parallel/engines/threads.hpp>
#ifdef COPPICE_HAS_MPI
#include <coppice/parallel/mpi/world.hpp>
#endif

#include "rivals.hpp"
#include "rows.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <span>
#include <stdexcept>

namespace coppice::yardsticks {
namespace {

constexpr std::string_view usage =
    R"(usage: yardsticks [ROW...] [--rounds N] [--once TREE/CONTENDER]
  ROW       memory recursion one-thread ceiling tasks tiny first predict; by default all of these
            sizes, only on request
            mpi, on its own: mpirun -n 2 --bind-to none yardsticks mpi
  --rounds  2 or more; by default 8
  --once    runs one contender of the rows once, untimed: recursion --once T1/sequential)";

struct Request {
    std::set<std::string_view> rows;
    int rounds = 8;
    std::string once;

    bool wants(std::string_view row) const {
        return rows.empty() ? row != "mpi" && row != "sizes" : rows.contains(row);
    }
};

Request read_request(std::span<char*> words) {
    Request request;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "--once" && i + 1 < words.size()) {
            request.once = words[++i];
        } else if (word == "--rounds" && i + 1 < words.size()) {
            const std::string_view number = words[++i];
            const auto [end, error] = std::from_chars(number.begin(), number.end(), request.rounds);
            if (error != std::errc() || end != number.end() || request.rounds < 2) {
                throw std::invalid_argument(fmt::format("'{}' is no number of rounds", number));
            }
        } else if (std::ranges::count(rows(), word, &Row::name) > 0) {
            request.rows.insert(word);
        } else {
            throw std::invalid_argument(fmt::format("'{}' is not understood", word));
        }
    }
    return request;
}

std::unique_ptr<Cluster> two_ranks() {
#ifdef COPPICE_HAS_MPI
    auto world = std::make_unique<MpiWorld>();
    if (world->ranks() == 2) return world;
#endif
    throw std::invalid_argument("the row mpi needs a build with MPI, started on 2 ranks");
}

void run_once(const Heats& heats, const std::string& wanted) {
    std::string known;
    for (const auto& [tree, heat] : heats) {
        for (const auto& [contender_name, contender] : heat.contenders) {
            const std::string name = fmt::format("{}/{}", tree, contender_name);
            if (name == wanted) return fmt::print("{}\n", contender.count());
            known += "\n  " + name;
        }
    }
    throw std::invalid_argument(fmt::format("'{}' is none of:{}", wanted, known));
}

void run(const Request& request) {
    const std::unique_ptr<Cluster> cluster = request.wants("mpi") ? two_ranks() : nullptr;
    if (cluster && cluster->rank() > 0) return follow_rank_zero(*cluster);

    Plan plan{cluster.get()};
    for (const Row& row : rows()) {
        if (request.wants(row.name)) row.add_to(plan);
    }
    if (request.once.empty()) {
        detail::warm_threads(threads);
        run_rounds(plan.heats, request.rounds);
        fmt::print("{}", markdown_table(plan.lines));
    } else {
        run_once(plan.heats, request.once);
    }
    if (cluster) cluster->broadcast({});
}

}  // namespace
}  // namespace coppice::yardsticks

int main(int argc, char** argv) {
    using namespace coppice::yardsticks;
    try {
        const Request request = read_request(std::span(argv, argc).subspan(1));
        int no_flags = 1;
        benchmark::Initialize(&no_flags, argv);
        run(request);
    } catch (const std::invalid_argument& error) {
        fmt::print(stderr, "yardsticks: {}\n{}\n", error.what(), usage);
        return 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "yardsticks: {}\n", error.what());
        return 1;
    }
}
