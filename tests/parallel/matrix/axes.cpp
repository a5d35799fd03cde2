#include "trial.hpp"

namespace coppice::test {
namespace {

using namespace std::chrono_literals;

struct Choice {
    std::string name;
    int weight;
    std::function<void(Trial&)> apply = [](Trial&) {};
};

struct Axis {
    std::string name;
    std::vector<Choice> choices;
};

void watch(Trial& trial) {
    trial.options.on_progress = [](const SearchProgress&) {};
    trial.options.progress_every = 200us;
}

// Slices of at most three nodes, and no time alone, so that even a small tree is split all over.
void hurry(Trial& trial) {
    trial.tuning.largest_slice = 1 + static_cast<int>(trial.draw(1, 3));
    trial.tuning.alone = 0s;
    trial.tuning.slices_per_turn = 1 + static_cast<int>(trial.draw(2, 5));
    trial.tuning.is_eager = true;
}

void give_key(Trial& trial) {
    trial.has_key = true;
    trial.shape.states = 15;
    trial.shape.remembers = false;
}

// clang-format off
const std::vector<Axis> axes = {
    {"form", {{"value", 1},
              {"masks", 1, [](Trial& t) { t.form = Form::by_masks; }},
              {"place", 1, [](Trial& t) { t.form = Form::in_place; }}}},
    {"flags", {{"none", 1},
               {"minimise,expand_solutions,noexcept", 1, [](Trial& t) { t.is_contrary = true; }}}},
    {"shape", {{"bushy", 40},
               {"slow", 2, [](Trial& t) { t.shape.nap = 1us; }},
               {"deep", 2, [](Trial& t) { t.shape.trunk = 1000 + t.draw(3, 2000); }},
               {"wide", 1, [](Trial& t) { t.shape.extra_leaves = 50'000; }}}},
    {"habit", {{"none", 3},
               {"incumbent", 3, [](Trial& t) { t.shape.reads_incumbent = true; }},
               {"throws", 1, [](Trial& t) { t.shape.nodes_per_error = t.shape.nodes_per_solution / 2 + 1; }},
               {"remembers", 1, [](Trial& t) { t.shape.remembers = true, t.shape.states = 15; }}}},
    {"goal", {{"count", 2},
              {"first", 1, [](Trial& t) { t.goal = Goal::first; }},
              {"any", 1, [](Trial& t) { t.goal = Goal::any; }},
              {"best", 2, [](Trial& t) { t.goal = Goal::best; }},
              {"all", 1, [](Trial& t) { t.goal = Goal::all; }}}},
    {"engine", {{"steal", 4},
                {"sequential", 2, [](Trial& t) { t.options.engine = Engine::sequential; }},
                {"cutoff", 1, [](Trial& t) { t.options.engine = Engine::cutoff; }},
                {"static-split", 1, [](Trial& t) { t.options.engine = Engine::static_split; }}}},
    {"threads", {{"1", 1, [](Trial& t) { t.options.threads = 1; }},
                 {"2", 3, [](Trial& t) { t.options.threads = 2; }},
                 {"3", 2, [](Trial& t) { t.options.threads = 3; }},
                 {"8", 1, [](Trial& t) { t.options.threads = 8; }}}},
    {"pace", {{"usual", 1}, {"hurried", 2, hurry}}},
    {"vectors", {{"best", 2},
                 {"portable", 1, [](Trial& t) { t.tuning.is_portable = true; }},
                 {"off", 1, [](Trial& t) { t.options.simd = false; }}}},
    {"watch", {{"no", 4},
               {"progress", 1, watch},
               {"forecast", 1, [](Trial& t) { watch(t), t.options.forecast = true; }}}},
    {"stops", {{"never", 4},
               {"nodes", 2, [](Trial& t) { t.stops = Stops::at_a_node_limit; }},
               {"time", 1, [](Trial& t) { t.stops = Stops::at_a_time_limit; }},
               {"kills", 1, [](Trial& t) { t.stops = Stops::by_kills; }}}},
    {"checkpoint", {{"no", 3}, {"yes", 1, [](Trial& t) { t.has_checkpoint = true; }}}},
    {"table", {{"none", 5},
               {"roomy", 1, give_key},
               {"tiny", 1, [](Trial& t) { give_key(t), t.options.table_bytes = 1 + t.draw(5, 1000); }}}},
    {"order", {{"kept", 1}, {"any", 1, [](Trial& t) { t.allows_any_order = true; }}}},
    {"passes", {{"one", 3},
                {"deepening", 1, [](Trial& t) { t.passes = detail::Schedule::deepening; }},
                {"discrepancy", 1, [](Trial& t) { t.passes = detail::Schedule::discrepancy; }},
                {"restarts", 1, [](Trial& t) { t.passes = detail::Schedule::restarts; }}}},
};
// clang-format on

const Choice& choose(const Axis& axis, std::uint64_t draw) {
    int total = 0;
    for (const Choice& choice : axis.choices) total += choice.weight;
    auto choice = axis.choices.begin();
    for (int left = static_cast<int>(draw % total); (left -= choice->weight) >= 0;) ++choice;
    return *choice;
}

// Drops what a form cannot express, and errors where no rule says whether a search meets them.
void make_possible(Trial& trial) {
    const bool deepens = trial.passes == detail::Schedule::deepening;
    if (trial.goal != Goal::best && (trial.goal != Goal::any || deepens)) trial.passes.reset();
    if (trial.passes) {
        trial.is_contrary = trial.has_key;  // which halves the types to compile
        trial.shape.remembers = false;
        // Each pass walks much of the tree again.
        trial.shape.trunk = std::min(trial.shape.trunk, 20);
        trial.shape.extra_leaves /= 100;
        trial.options.seed = trial.seed;
    }
    const bool by_masks = trial.form == Form::by_masks;
    trial.allows_any_order &=
        by_masks && !trial.has_key && trial.goal != Goal::count && (deepens || !trial.passes);
    if (trial.allows_any_order) trial.shape.remembers = false;
    if (by_masks) trial.shape.reads_incumbent = false;
    if (by_masks && !trial.is_contrary) trial.shape.extra_leaves = 0;
    if (by_masks || trial.is_contrary || trial.goal == Goal::any || trial.goal == Goal::best) {
        trial.shape.nodes_per_error = 0;
    }
}

}  // namespace

Trial trial_from(std::uint64_t seed) {
    Trial trial{seed, shape_from(seed)};
    trial.options.depth = static_cast<int>(trial.draw(0, 7));
    std::uint64_t purpose = 100;
    for (const Axis& axis : axes) {
        const Choice& choice = choose(axis, trial.draw(++purpose, UINT64_MAX));
        choice.apply(trial);
        trial.choices.push_back(axis.name + '=' + choice.name);
    }
    make_possible(trial);
    return trial;
}

std::size_t pairs_of_choices() {
    std::size_t pairs = 0;
    std::size_t earlier = 0;
    for (const Axis& axis : axes) {
        pairs += earlier * axis.choices.size();
        earlier += axis.choices.size();
    }
    return pairs;
}

}  // namespace coppice::test
