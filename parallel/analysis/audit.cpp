#include <coppice/parallel/analysis/audit.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/engines/run.hpp>
#include <coppice/parallel/traits.hpp>

#include <stdexcept>

namespace coppice::detail {
namespace {

constexpr int deepest_replay = 4;

// What a repeated search must reproduce.
struct Outcome {
    Result result;
    std::optional<std::int64_t> objective;

    Outcome(Search& search, const Options& options)
        : result(run(search, options)), objective(search.objective()) {}

    bool was_cut_short() const {
        return result.status == Status::time_limit || result.status == Status::stopped;
    }
    bool has_answer_of(const Outcome& other) const {
        return result.solutions == other.result.solutions && objective == other.objective;
    }
};

// Stops a walk at one of its nodes, and meanwhile makes the whole search on a second state.
class NestedSearch final : public Pacer {
public:
    NestedSearch(Search& search, const Result& whole, Fuel at)
        : search_(search), whole_(whole), fuel_(at) {}

    bool was_disturbed() const { return was_disturbed_; }

    Fuel refuel() override {
        if (fuel_ > 0) return std::exchange(fuel_, 0);
        const std::unique_ptr<Task> task = search_.start();
        advance_by(*task, static_cast<Fuel>(whole_.nodes) + 1);
        const bool counts = traits_of(search_.goal()).walks_whole_tree;
        was_disturbed_ =
            task->nodes() != whole_.nodes || (counts && task->solutions() != whole_.solutions);
        return 0;
    }

private:
    Search& search_;
    const Result& whole_;
    Fuel fuel_;
    bool was_disturbed_ = false;
};

bool shares_state(Search& search, const Result& whole) {
    for (const std::uint64_t at : {whole.nodes / 3, whole.nodes / 2}) {
        if (at == 0) continue;
        NestedSearch nested(search, whole, static_cast<Fuel>(at));
        search.start()->advance(nested);
        if (nested.was_disturbed()) return true;
    }
    return false;
}

// `cutoff` lists a node's children before it searches any, so under `best` it may enter more.
bool replays_wrongly(Search& search, Options options, const Outcome& whole) {
    options.engine = Engine::cutoff;
    options.threads = 1;
    const bool keeps_nodes = repeats_nodes(search.goal(), options.engine);
    try {
        for (options.depth = 1; options.depth <= deepest_replay; ++options.depth) {
            const Outcome again(search, options);
            if (again.was_cut_short()) return false;
            if (keeps_nodes && again.result.nodes != whole.result.nodes) return true;
            if (again.result.status == Status::complete && !again.has_answer_of(whole)) return true;
        }
    } catch (const std::logic_error&) {
        return true;  // a path ran out
    }
    return false;
}

}  // namespace

std::optional<std::string> audit(Search& search, const Options& options) {
    Options alone = options;
    alone.engine = Engine::sequential;
    const Outcome whole(search, alone);
    if (whole.result.status != Status::complete) return std::nullopt;
    alone.node_limit = 2 * whole.result.nodes;

    // A search keeps its state, so this walk begins with whatever the first one left behind.
    const Outcome again(search, alone);
    if (again.was_cut_short()) return std::nullopt;
    if (!again.has_answer_of(whole)) {
        return "a second search on the same state gives a different answer. The likely cause is "
               "an incomplete undo: expand must leave the state as it found it";
    }
    if (again.result.nodes != whole.result.nodes) {
        return "a second search on the same state visits different nodes. The likely cause is an "
               "incomplete undo, or a choice of what to branch on that depends on history";
    }
    if (replays_wrongly(search, alone, whole)) {
        return "replaying a path reaches a different node. The likely cause is an order of "
               "children that depends on history, such as scores, a random number or a list that "
               "undo leaves in a different order";
    }
    if (shares_state(search, whole.result)) {
        return "two simultaneous searches interfere. The likely cause is state shared between "
               "threads: keep everything that expand changes in the Node, and make a new Node in "
               "root()";
    }
    return std::nullopt;
}

std::optional<std::string> audit_vectors(Search& search, const Options& options) {
    Options alone = options;
    alone.engine = Engine::sequential;
    alone.simd = false;
    const Result scalar = run(search, alone);
    if (scalar.status != Status::complete) return std::nullopt;
    search.plan_vectors({.path = best_vector_path(), .is_forced = true});
    const Result blocks = run_locally(search, alone, nullptr, Tuning{});
    const bool agrees = blocks.nodes == scalar.nodes && blocks.solutions == scalar.solutions;
    if (agrees || blocks.status == Status::time_limit) return std::nullopt;
    return "the vector walker and the scalar walker disagree. The likely cause is a member "
           "function that depends on the order of its calls: each must depend only on its "
           "arguments";
}

}  // namespace coppice::detail
