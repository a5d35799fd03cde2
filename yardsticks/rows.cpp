#include "rows.hpp"

#include <coppice/base/system.hpp>
#include <coppice/parallel/analysis/predict.hpp>

#include "cliques.hpp"
#include "long_searches.hpp"
#include "masks.hpp"
#include "merging.hpp"
#include "passes.hpp"
#include "rivals.hpp"
#include "rules.hpp"
#include "short_searches.hpp"
#include "solvers.hpp"
#include "workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <stdexcept>

namespace coppice::yardsticks {
namespace {

using Kind = Target::Kind;
using Count = std::function<std::uint64_t()>;
using Times = const std::vector<double>*;  // filled in when the rounds run

const Options sequential{.engine = Engine::sequential};
const Options stealing{.threads = threads};
const Options scalar{.engine = Engine::sequential, .simd = false};

Times enter(Plan& plan, const Workload& tree, const std::string& name, Count count) {
    Group& group = plan.groups[tree.name];
    if (tree.name == "T3L") group.length = Group::Length::ten_seconds;
    return &group.contenders.try_emplace(name, Contender{std::move(count)}).first->second.seconds;
}

Times enter(Plan& plan, const Workload& tree, const std::string& name, const Options& options) {
    return enter(plan, tree, name, [=] { return tree.run(options).solutions; });
}

// Of top over factor * bottom + allowance, round by round.
std::function<Figure()> ratio(Times top, Times bottom, double factor = 1, double allowance = 0) {
    return [=] {
        std::vector<double> ratios;
        ratios.reserve(top->size());
        for (std::size_t round = 0; round < top->size(); ++round) {
            ratios.push_back((*top)[round] / (factor * bottom->at(round) + allowance));
        }
        return mean_ratio(ratios);
    };
}

std::function<Figure()> mean_of(const std::vector<std::function<Figure()>>& figures) {
    return [=] {
        std::vector<double> values;
        values.reserve(figures.size());
        for (const auto& figure : figures) values.push_back(figure().value);
        return values.size() == 1 ? figures.front()() : mean_ratio(values);
    };
}

std::function<Figure()> exactly(double value) {
    return [=] { return Figure{value}; };
}

std::vector<std::pair<Workload, Rivals>> classic_trees() {
    return {{kernel_queens(14), queens_rivals(14)},
            {uts_sample("T1"), uts_rivals("T1")},
            {uts_sample("T3"), uts_rivals("T3")}};
}

double peak_mebibytes_after(const Workload& tree) {
    tree.run(stealing);
    return static_cast<double>(peak_memory_bytes().value()) / (1 << 20);
}

// The peak is the whole process's and never falls, so this row comes first.
void memory(Plan& plan) {
    const double once = peak_mebibytes_after(uts_copies("T3", 1));
    const double tenfold = peak_mebibytes_after(uts_copies("T3", 10));
    plan.lines.push_back({"Peak memory, ten copies of the tree over one",
                          "T3",
                          {Kind::at_most, 1.05},
                          exactly(tenfold / once)});
    std::vector<Workload> trees = wide_roots();
    trees.insert(trees.begin(), uts_sample("T3L"));
    for (const Workload& tree : trees) {
        plan.lines.push_back({"Peak memory in MiB",
                              tree.name,
                              {Kind::at_most, 64},
                              exactly(peak_mebibytes_after(tree))});
    }
}

// Both sides are unrolled, so on queens their ratio depends on the level at which the leaves fall.
void against_recursion(Plan& plan) {
    std::vector<std::pair<Workload, Rivals>> trees = classic_trees();
    for (const int n : {12, 13, 15}) trees.emplace_back(kernel_queens(n), queens_rivals(n));
    for (const int n : {12, 14}) trees.emplace_back(users_queens(n), queens_rivals(n));
    for (const auto& [tree, rivals] : trees) {
        plan.lines.push_back({"Time of sequential, simd off, over hand-written recursion",
                              tree.name,
                              {Kind::at_most, 1.05},
                              ratio(enter(plan, tree, "scalar", scalar),
                                    enter(plan, tree, "recursion", rivals.recursion))});
    }
}

void one_thread(Plan& plan) {
    for (const auto& [tree, rivals] : classic_trees()) {
        plan.lines.push_back({"Time of steal on 1 thread over sequential",
                              tree.name,
                              {Kind::at_most, 1.05},
                              ratio(enter(plan, tree, "steal 1", Options{.threads = 1}),
                                    enter(plan, tree, "sequential", sequential))});
    }
}

// Two cores do less than twice the work of one, and how much less is not the engine's doing.
void against_ceiling(Plan& plan, const Workload& tree) {
    const Times side_by_side = enter(plan, tree, "two sequential", [tree] {
        [[maybe_unused]] const auto other =
            std::async(std::launch::async, [&] { tree.run(sequential); });
        return tree.run(sequential).solutions;
    });
    plan.lines.push_back({"Speed of steal on 2 threads over the machine's ceiling",
                          tree.name,
                          {Kind::at_least, 0.95},
                          ratio(side_by_side, enter(plan, tree, "steal 2", stealing), 2)});
}

void ceiling(Plan& plan) {
    std::vector<Workload> trees = puzzle_counts();
    trees.insert(trees.end(), {kernel_queens(16), uts_sample("T3L")});
    for (const Workload& tree : trees) against_ceiling(plan, tree);
}

// More than one would be a speedup that the engine has not earned.
void same_work(Plan& plan) {
    std::vector<Workload> trees = shallow_counts();
    trees.insert(trees.end(), {users_queens(13), uts_sample("T1"), queens_on_arrays().workload});
    for (const Workload& tree : trees) {
        enter(plan, tree, "sequential", sequential);
        enter(plan, tree, "steal 2", stealing);
        const auto& contenders = plan.groups[tree.name].contenders;
        plan.lines.push_back({"CPU time of sequential over steal on 2 threads",
                              tree.name,
                              {Kind::within, 0.05},
                              ratio(&contenders.at("sequential").cpu_seconds,
                                    &contenders.at("steal 2").cpu_seconds)});
    }
}

void short_ones(Plan& plan) { std::ranges::move(short_searches(), std::back_inserter(plan.lines)); }

void in_place(Plan& plan) {
    for (const auto& [solver, most] :
         {std::pair(dancing_links(4, 15), 1.03), std::pair(colouring_with_a_trail(), 1.05),
          std::pair(queens_on_arrays(), 1.10)}) {
        const Workload& tree = solver.workload;
        plan.lines.push_back({"Time of sequential over hand-written recursion",
                              tree.name,
                              {Kind::at_most, most},
                              ratio(enter(plan, tree, "sequential", sequential),
                                    enter(plan, tree, "recursion", solver.recursion))});
        against_ceiling(plan, tree);
    }
    against_ceiling(plan, queens_on_16_mebibytes().workload);
}

void wide(Plan& plan) {
    for (const Workload& tree : wide_roots()) {
        plan.lines.push_back({"Time of steal on 2 threads over sequential",
                              tree.name,
                              {Kind::at_most, 1.15},
                              ratio(enter(plan, tree, "steal 2", stealing),
                                    enter(plan, tree, "sequential", sequential))});
    }
    const Workload tree = million_wide();
    constexpr std::chrono::milliseconds limit{100};
    const auto end = std::chrono::steady_clock::now() + limit;
    tree.run({.threads = threads, .time_limit = limit});
    const std::chrono::duration<double, std::milli> late = std::chrono::steady_clock::now() - end;
    plan.lines.push_back(
        {"Milliseconds past a time limit", tree.name, {Kind::at_most, 100}, exactly(late.count())});
}

// Chosen in rounds of its own, since the luckiest of several times would flatter the rival.
int best_cutoff(const std::string& tree, const TaskRival& rival, const std::vector<int>& cutoffs) {
    Groups trials;
    auto& contenders = trials["tuning " + rival.name + " on " + tree].contenders;
    for (const int cutoff : cutoffs) {
        contenders[std::to_string(cutoff)].count = [&, cutoff] { return rival.count(cutoff); };
    }
    run_rounds(trials, 3);
    return std::ranges::min(cutoffs, {}, [&](int cutoff) {
        return std::ranges::min(contenders[std::to_string(cutoff)].seconds);
    });
}

void against_tasks(Plan& plan) {
    for (const auto& [tree, rivals] : classic_trees()) {
        const Times steal =
            enter(plan, tree, "steal 2, scalar", Options{.threads = threads, .simd = false});
        for (const TaskRival& rival : rivals.with_tasks) {
            for (const int cutoff : {no_cutoff, best_cutoff(tree.name, rival, rivals.cutoffs)}) {
                const std::string name =
                    cutoff == no_cutoff
                        ? rival.name + " with a task a node"
                        : fmt::format("{} at its best cut-off, {}", rival.name, cutoff);
                const Times times = enter(plan, tree, name, [=] { return rival.count(cutoff); });
                plan.lines.push_back({"Speed of steal, simd off, over " + name,
                                      tree.name,
                                      {tree.name == "T3" ? Kind::ahead : Kind::not_behind},
                                      ratio(times, steal)});
                if (cutoff == no_cutoff || !tree.name.starts_with("queens")) continue;
                plan.lines.push_back({"Speed of steal over " + name,
                                      tree.name,
                                      {Kind::at_least, 5},
                                      ratio(times, enter(plan, tree, "steal 2", stealing))});
            }
        }
    }
}

void vectors(Plan& plan) {
    for (const auto& [solver, least] :
         {std::pair(Solver{kernel_queens(14), queens_rivals(14).recursion}, 6.0),
          std::pair(langford_pairs(12), 5.0), std::pair(connected_sets(), 2.0)}) {
        const Workload& tree = solver.workload;
        plan.lines.push_back({"Speed of sequential over hand-written recursion",
                              tree.name,
                              {Kind::at_least, least},
                              ratio(enter(plan, tree, "recursion", solver.recursion),
                                    enter(plan, tree, "sequential", sequential))});
    }
}

void no_loss(Plan& plan) {
    for (const Workload& tree : trees_with_little_to_gain()) {
        plan.groups[tree.name].length = Group::Length::microseconds;
        plan.lines.push_back({"Time with simd on over 1.05 off + 2 µs",
                              tree.name,
                              {Kind::at_most, 1},
                              ratio(enter(plan, tree, "sequential", sequential),
                                    enter(plan, tree, "scalar", scalar), 1.05, 2e-6)});
    }
}

void tiny(Plan& plan) {
    for (const int n : {1, 6, 8, 9}) {
        const Workload tree = users_queens(n);
        plan.groups[tree.name].length = Group::Length::microseconds;
        plan.lines.push_back({"Time of steal over 1.2 sequential + 2 µs",
                              tree.name,
                              {Kind::at_most, 1},
                              ratio(enter(plan, tree, "steal", Options{}),
                                    enter(plan, tree, "sequential", sequential), 1.2, 2e-6)});
    }
}

void first(Plan& plan) {
    std::vector<std::function<Figure()>> speedups;
    for (const Workload& tree : solvable_instances()) {
        const Times steal = enter(plan, tree, "steal 2", stealing);
        const Times alone = enter(plan, tree, "sequential", sequential);
        plan.lines.push_back({"first: time of steal over sequential",
                              tree.name,
                              {Kind::at_most, 1.15},
                              ratio(steal, alone)});
        speedups.push_back(ratio(alone, steal));
    }
    if (speedups.size() < 2) throw std::runtime_error("too few instances took 0.1 to 0.7 s");
    plan.lines.push_back({"first: speedup of steal, geometric mean",
                          fmt::format("those {}", speedups.size()),
                          {Kind::at_least, 1.5},
                          mean_of(speedups)});
}

void predicted(Plan& plan) {
    const auto add = [&plan](const Workload& tree, int workers, double target) {
        detail::Prediction model;
        tree.with_search([&](detail::Search& search) { model = predict(search, workers, {}, {}); });
        plan.lines.push_back(
            {fmt::format("Modelled efficiency on {} workers", workers),
             tree.name,
             {Kind::at_least, target},
             exactly(static_cast<double>(model.nodes) / model.makespan / workers)});
    };
    add(kernel_queens(15), 64, 0.95);
    add(kernel_queens(15), 256, 0.90);
    add(uts_sample("T3L"), 64, 0.75);
    add(dancing_links(6, 10).workload, 64, 0.9);
}

// An uninterrupted search can be stopped too, so both sides have a stop token.
void checkpoints(Plan& plan) {
    const std::stop_source never;
    for (const auto& [tree, simd] :
         {std::pair(kernel_queens(16), true), std::pair(kernel_queens(15), false),
          std::pair(uts_sample("T3"), true), std::pair(dancing_links(4, 15).workload, true)}) {
        for (Options options : {sequential, stealing}) {
            options.stop = never.get_token();
            options.simd = simd;
            const std::string name = fmt::format(
                "{}{}", options.threads > 0 ? "steal" : "sequential", simd ? "" : ", simd off");
            const Times saving = enter(plan, tree, name + ", checkpoints", [tree = tree, options] {
                return run_with_checkpoints(tree, options).solutions;
            });
            plan.lines.push_back({"Time with a checkpoint every 0.25 s over none, " + name,
                                  tree.name,
                                  {Kind::at_most, 1.03},
                                  ratio(saving, enter(plan, tree, name + ", stoppable", options))});
        }
    }
}

void rules(Plan& plan) {
    for (const auto& [named, written_in] : searches_with_rules()) {
        plan.lines.push_back({"Time with three rules on over their tests written in",
                              named.name,
                              {Kind::at_most, 1.03},
                              ratio(enter(plan, named, "rules", sequential),
                                    enter(plan, written_in, "written in", sequential))});
    }
}

void merging(Plan& plan) {
    const auto [board, recursion] = merged_dominoes(16);
    plan.lines.push_back({"Speed of sequential over a recursion with std::unordered_map",
                          board.name,
                          {Kind::at_least, 3},
                          ratio(enter(plan, board, "recursion", recursion),
                                enter(plan, board, "sequential", sequential))});
    for (const Workload& tree : {board, merged_dominoes_in_place(16)}) {
        const auto nodes_on = [&](const Options& options) {
            return static_cast<double>(tree.run(options).nodes);
        };
        plan.lines.push_back({"Nodes of steal on 2 threads over sequential",
                              tree.name,
                              {Kind::at_most, 1.2},
                              exactly(nodes_on(stealing) / nodes_on(sequential))});
        plan.lines.push_back({"Speedup of steal on 2 threads",
                              tree.name,
                              {Kind::at_least, 1.4},
                              ratio(enter(plan, tree, "sequential", sequential),
                                    enter(plan, tree, "steal 2", stealing))});
    }
    const auto add_seconds = [&](const std::string& what, const Workload& tree, double most,
                                 double unit) {
        const Times times = enter(plan, tree, "steal 2", stealing);
        plan.lines.push_back({what, tree.name, {Kind::at_most, most}, [=] {
                                  const auto [value, low, high] = mean_ratio(*times);
                                  return Figure{value / unit, low / unit, high / unit};
                              }});
    };
    const Workload small = merged_dominoes(4).workload;
    plan.groups[small.name].length = Group::Length::microseconds;
    add_seconds("Microseconds of a tiny search with a key", small, 10, 1e-6);
    const auto cover = [](const std::string& strategy, const std::string& family, int rows,
                          int columns) {
        const Settings box{{"rows", std::to_string(rows)}, {"columns", std::to_string(columns)}};
        return from_kernel(fmt::format("exact-cover {} {} x {}", family, rows, columns),
                           "exact-cover", strategy, instance_of("exact-cover", family, box),
                           Goal::count);
    };
    add_seconds("Seconds of the default count", cover("merging", "dominoes", 12, 12), 0.1, 1);
    add_seconds("Seconds of the default count", cover("merging", "dominoes", 14, 14), 1, 1);
    const Workload pentominoes = cover("merging", "pentominoes", 4, 15);
    plan.lines.push_back({"Time of merging over fewest-options",
                          pentominoes.name,
                          {Kind::at_most, 1.1},
                          ratio(enter(plan, pentominoes, "merging", stealing),
                                enter(plan, cover("fewest-options", "pentominoes", 4, 15),
                                      "fewest-options", stealing))});
    plan.lines.push_back({"Milliseconds of the slowest default count",
                          "3,000 sign matrices of n = 32",
                          {Kind::at_most, 1000},
                          exactly(1000 * slowest_sign_matrix(1000))});
}

void passes(Plan& plan) {
    for (const auto& [tree, by_hand] : deepening_solvers()) {
        plan.lines.push_back(
            {"Time of Deepening, simd off, over a hand-written loop",
             tree.name,
             {Kind::at_most, 1.1},
             ratio(enter(plan, tree, "scalar", [own = tree] { return own.best(scalar); }),
                   enter(plan, tree, "loop", by_hand))});
    }
    if (plan.boards.empty()) return;
    const BoardTimes times = time_boards(plan.boards);
    const std::string all = fmt::format("{} boards", times.boards);
    plan.lines.push_back({"Speedup of masks over a tuned IDA*",
                          all,
                          {Kind::at_least, 3},
                          exactly(times.by_hand / times.masks)});
    plan.lines.push_back({"Speedup of masks on 2 threads",
                          all,
                          {Kind::at_least, 1.8},
                          exactly(times.masks / times.masks_on_threads)});
}

void cliques(Plan& plan) {
    std::vector<std::function<Figure()>> costs;
    std::vector<std::function<Figure()>> gains;
    for (const CliqueGraph& graph : clique_graphs(plan.graphs)) {
        const auto add = [&](const Workload& tree, const std::string& name,
                             const Options& options) {
            return enter(plan, tree, name, [=] { return tree.best(options); });
        };
        const Times colour = add(graph.colour, "colour", sequential);
        costs.push_back(ratio(colour, enter(plan, graph.colour, "recursion", graph.by_hand)));
        gains.push_back(ratio(colour, add(graph.rules, "rules", sequential)));
        for (const auto& [name, tree] :
             {std::pair<std::string, Workload>("colour", graph.colour), {"rules", graph.rules}}) {
            const Options briefly{.engine = Engine::sequential,
                                  .time_limit = std::chrono::milliseconds(300)};
            if (tree.run(briefly).status == Status::complete) continue;
            plan.lines.push_back(
                {"Speedup of " + name + " on 2 threads",
                 tree.name,
                 {Kind::at_least, 1.8},
                 ratio(add(tree, name, sequential), add(tree, name + ", steal 2", stealing))});
        }
    }
    const std::string all = fmt::format("{} graphs", costs.size());
    plan.lines.push_back(
        {"Time of colour over hand-written recursion", all, {Kind::at_most, 1.05}, mean_of(costs)});
    plan.lines.push_back({"Speed of rules over colour", all, {Kind::at_least, 2}, mean_of(gains)});
}

void forecasts(Plan& plan) {
    Coverage all;
    for (const auto& [tree, coverage] : forecast_coverage()) {
        all.reports += coverage.reports;
        all.forecasts += coverage.forecasts;
        all.right += coverage.right;
        fmt::print(stderr, "{}: {} of {} right, in {} reports\n", tree, coverage.right,
                   coverage.forecasts, coverage.reports);
    }
    plan.lines.push_back({"Share of the ranges of the time left that hold the truth",
                          fmt::format("{} ranges, in {} reports", all.forecasts, all.reports),
                          {Kind::at_least, 0.9},
                          exactly(static_cast<double>(all.right) / all.forecasts)});
}

std::vector<Workload> cluster_trees() { return {kernel_queens(16), uts_sample("T3L")}; }

std::uint64_t count_on(Cluster& cluster, const Workload& tree) {
    return tree.run({.engine = Engine::mpi, .threads = 1, .cluster = &cluster}).solutions;
}

void two_ranks(Plan& plan) {
    for (const Workload& tree : cluster_trees()) {
        const Times on_ranks = enter(plan, tree, "mpi", [tree, cluster = plan.cluster] {
            cluster->broadcast(tree.name);
            return count_on(*cluster, tree);
        });
        plan.lines.push_back({"Speed of 2 ranks of 1 thread over steal on 2 threads",
                              tree.name,
                              {Kind::at_least, 0.9},
                              ratio(enter(plan, tree, "steal 2", stealing), on_ranks)});
    }
}

}  // namespace

const std::vector<Yardstick>& all_yardsticks() {
    static const std::vector<Yardstick> all = {{"memory", memory},
                                               {"recursion", against_recursion},
                                               {"one-thread", one_thread},
                                               {"ceiling", ceiling},
                                               {"same-work", same_work},
                                               {"short", short_ones},
                                               {"tasks", against_tasks},
                                               {"tiny", tiny},
                                               {"first", first},
                                               {"predict", predicted},
                                               {"in-place", in_place},
                                               {"wide", wide},
                                               {"vectors", vectors},
                                               {"no-loss", no_loss},
                                               {"checkpoints", checkpoints},
                                               {"forecasts", forecasts},
                                               {"rules", rules},
                                               {"merging", merging},
                                               {"passes", passes},
                                               {"clique", cliques},
                                               {"mpi", two_ranks}};
    return all;
}

void follow_rank_zero(Cluster& cluster) {
    const std::vector<Workload> trees = cluster_trees();
    for (std::string name; !(name = cluster.broadcast({})).empty();) {
        count_on(cluster, *std::ranges::find(trees, name, &Workload::name));
    }
}

}  // namespace coppice::yardsticks
