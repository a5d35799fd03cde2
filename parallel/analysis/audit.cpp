#include <coppice/parallel/analysis/audit.hpp>

#include <stdexcept>

namespace coppice::detail {
namespace {

constexpr int deepest_replay = 4;

// Stops a walk at one of its nodes, and meanwhile walks the whole tree on a second state.
class Interloper final : public Pacer {
public:
    Interloper(Search& search, const Result& whole, Fuel at)
        : search_(search), whole_(whole), fuel_(at) {}

    bool was_misled() const { return was_misled_; }

    Fuel refuel() override {
        if (fuel_ > 0) return std::exchange(fuel_, 0);
        const std::unique_ptr<Task> task = search_.start();
        advance_by(*task, static_cast<Fuel>(whole_.nodes) + 1);
        was_misled_ = task->nodes() != whole_.nodes || task->solutions() != whole_.solutions;
        return 0;
    }

private:
    Search& search_;
    const Result& whole_;
    Fuel fuel_;
    bool was_misled_ = false;
};

bool shares_state(Search& search, const Result& whole) {
    for (const std::uint64_t at : {whole.nodes / 3, whole.nodes / 2}) {
        if (at == 0) continue;
        Interloper interloper(search, whole, static_cast<Fuel>(at));
        search.start()->advance(interloper);
        if (interloper.was_misled()) return true;
    }
    return false;
}

bool differs(const Result& again, const Result& whole) {
    return again.status != Status::time_limit && again.status != Status::stopped &&
           (again.nodes != whole.nodes || again.solutions != whole.solutions);
}

bool replays_wrongly(Search& search, Options options, const Result& whole) {
    options.engine = Engine::cutoff;
    options.threads = 1;
    try {
        for (options.depth = 1; options.depth <= deepest_replay; ++options.depth) {
            if (differs(run(search, options), whole)) return true;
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
    const Result whole = run(search, alone);
    if (whole.status != Status::complete) return std::nullopt;
    alone.node_limit = whole.nodes + 1;

    // A search keeps its state, so this walk begins with whatever the first one left behind.
    const Result again = run(search, alone);
    if (differs(again, whole) && again.solutions != whole.solutions) {
        return "a second search on the same state finds another number of solutions. The likely "
               "cause is an incomplete undo: expand must leave the state as it found it";
    }
    if (differs(again, whole)) {
        return "a second search on the same state enters other nodes. The likely cause is an "
               "incomplete undo, or a choice of what to branch on that depends on history";
    }
    if (replays_wrongly(search, alone, whole)) {
        return "a path that is replayed leads elsewhere. The likely cause is an order of children "
               "that depends on history, such as scores, a random number or a list that undo "
               "leaves in another order";
    }
    if (shares_state(search, whole)) {
        return "two searches at once disturb each other. The likely cause is state shared between "
               "threads: keep all that expand changes in the Node, and make a new one in root()";
    }
    return std::nullopt;
}

}  // namespace coppice::detail
