#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/supervise/audit.hpp>
#include <coppice/parallel/supervise/run.hpp>
#include <coppice/parallel/traits.hpp>

#include <stdexcept>

namespace coppice::detail {
namespace {

constexpr int deepest_replay = 4;
constexpr Fuel most_nodes = 20'000;  // of a walk that no engine limits

// What a repeated search must reproduce.
struct Outcome {
    Totals result;
    std::optional<long double> objective;

    Outcome(Search& search, const Options& options, const Tuning& tuning = {})
        : result(run(search, options, {.tuning = tuning, .counts_wide = true})),
          objective(search.findings.objective()) {}

    bool was_cut_short() const {
        return result.status == Status::time_limit || result.status == Status::stopped;
    }
    bool has_answer_of(const Outcome& other) const {
        return result.solutions == other.result.solutions && objective == other.objective;
    }
};

// Stops a walk at one of its nodes, and meanwhile makes the whole search on a second state.
class NestedSearch final : public Guide {
public:
    NestedSearch(Search& search, const Counts& whole, std::uint64_t at)
        : search_(search), whole_(whole), nodes_left_(at) {}

    bool was_disturbed() const { return was_disturbed_; }

    Turn meet(const Spot& /*spot*/) override {
        if (nodes_left_-- > 0) return Turn::peek;
        const Counts counts = advance_by(*search_.root(), most_nodes).counts;
        const bool has_count = traits_of(search_.goal()).walks_whole_tree;
        was_disturbed_ =
            counts.nodes != whole_.nodes || (has_count && counts.solutions != whole_.solutions);
        return Turn::stop;
    }

private:
    Search& search_;
    const Counts whole_;
    std::uint64_t nodes_left_;
    bool was_disturbed_ = false;
};

// Of a search in passes, it tries the last.
bool shares_state(Search& search) {
    const Stage stage = search.passes ? search.passes->stage() : Stage();
    const auto begin_again = [&] {
        search.begin({.counts_wide = true});
        if (search.passes) search.passes->enter(stage);
    };
    begin_again();
    const Counts whole = advance_by(*search.root(), most_nodes).counts;
    for (const std::uint64_t at : {whole.nodes / 3, whole.nodes / 2}) {
        if (at == 0) continue;
        begin_again();
        NestedSearch nested(search, whole, at);
        search.root()->trace(nested);
        if (nested.was_disturbed()) return true;
    }
    return false;
}

// `cutoff` lists a node's children before it searches any, so under `best` it may enter more.
bool replays_wrongly(Search& search, Options options, const Outcome& whole) {
    options.engine = Engine::cutoff;
    options.threads = 1;
    const bool keeps_nodes = search.repeats_nodes(options.engine);
    try {
        for (options.depth = 1; options.depth <= deepest_replay; ++options.depth) {
            const Outcome again(search, options);
            if (again.was_cut_short()) return false;
            if (keeps_nodes && again.result.nodes != whole.result.nodes) return true;
            if (again.result.status == Status::complete && !again.has_answer_of(whole)) return true;
        }
    } catch (const std::logic_error&) {
        return true;  // a path ran out, or the test for memory failed
    }
    return false;
}

std::optional<std::string> audit_replays(Search& search, Options alone) {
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
    if (shares_state(search)) {
        return "two simultaneous searches interfere. The likely cause is state shared between "
               "threads: keep everything that expand changes in the Node, and make a new Node in "
               "root()";
    }
    return std::nullopt;
}

std::optional<std::string> audit_vectors(Search& search, Options alone) {
    const Outcome blocks(search, alone, {.is_eager = true});
    alone.simd = false;
    const Outcome scalar(search, alone);
    if (scalar.result.status != Status::complete || blocks.was_cut_short()) return std::nullopt;
    const bool agree =
        search.traits().order_matters
            ? blocks.result.status != Status::complete || blocks.has_answer_of(scalar)
            : blocks.result.nodes == scalar.result.nodes && blocks.has_answer_of(scalar);
    if (agree) return std::nullopt;
    return "the vector walker and the scalar walker disagree. The likely cause is a member "
           "function that depends on the order of its calls: each must depend only on its "
           "arguments";
}

class Unbounded final : public Guide {
public:
    explicit Unbounded(bool minimises) : minimises_(minimises) { incumbent = &none_; }

    std::optional<ObjectiveCode> best;

    Turn meet(const Spot& /*spot*/) override { return nodes_left_-- > 0 ? Turn::peek : Turn::stop; }
    void see_solution(const Spot& /*spot*/, std::uint64_t worth) override {
        const auto code = static_cast<ObjectiveCode>(worth);
        if (!best || oriented(code, minimises_) > oriented(*best, minimises_)) best = code;
    }

private:
    const bool minimises_;
    const Incumbent none_{};
    Fuel nodes_left_ = most_nodes;
};

}  // namespace

std::optional<ObjectiveCode> best_without_bounds(Search& search) {
    Unbounded guide(search.traits().minimises);
    search.begin({});
    search.root()->trace(guide);
    return guide.best;
}

std::optional<std::string> audit(Search& search, Options options) {
    options.engine = Engine::sequential;
    options.merge = false;  // a bad key is not the fault of the form
    if (search.traits().replays) return audit_replays(search, options);
    if (search.traits().has_vectors) return audit_vectors(search, options);
    return std::nullopt;
}

}  // namespace coppice::detail
