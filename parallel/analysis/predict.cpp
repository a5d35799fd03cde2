#include <coppice/parallel/analysis/predict.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/engines/split_policy.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/traits.hpp>

#include <map>
#include <utility>

namespace coppice::detail {
namespace {

// A busy worker, whose slice has been walked but ends only at some later simulated time.
struct BusyWorker {
    HeldTask held;
    Walked walked;
    int slices = 0;  // in this turn
};

class Simulation {
public:
    Simulation(Search& search, int workers, const Model& model)
        : model_(model), queue_(needs_order(search.goal(), Engine::steal)), idle_(workers - 1) {
        walk_slice({queue_.open(search.root())}, 0);
    }

    Prediction run(const std::stop_token& stop) {
        while (!busy_.empty() && !stop.stop_requested()) {
            auto next = busy_.extract(busy_.begin());
            prediction_.makespan = next.key();
            end_slice(std::move(next.mapped()));
        }
        if (!busy_.empty()) {
            prediction_.status = Status::stopped;
        } else if (queue_.termination().error) {
            std::rethrow_exception(queue_.termination().error);
        }
        return prediction_;
    }

private:
    void walk_slice(BusyWorker worker, std::uint64_t delay) {
        worker.walked = advance_by(*worker.held.task, model_.slice);
        ++worker.slices;
        const std::uint64_t nodes = worker.walked.counts.nodes;
        prediction_.nodes += nodes;
        busy_.emplace(prediction_.makespan + delay + nodes, std::move(worker));
    }

    void end_slice(BusyWorker worker) {
        HeldTask& held = worker.held;
        if (!queue_.settle(held, std::move(worker.walked))) {
            return take_next(0);
        }
        if (!policy_.wants_split(worker.slices, idle_ > 0) || !held.task->extent().can_split) {
            return walk_slice(std::move(worker), 0);
        }
        const Task* const own = held.task.get();
        prediction_.tasks += policy_.divide(std::move(held));
        take_next(model_.hand_over, own);
        if (idle_ > 0) {
            --idle_;
            take_next(model_.hand_over);
        }
    }

    // A worker that gets its `own` task back is already where that task goes on.
    void take_next(std::uint64_t delay, const Task* own = nullptr) {
        std::optional<HeldTask> held = queue_.take_leftmost();
        if (!held) {
            ++idle_;
            return;
        }
        if (held->task.get() != own) delay += held->task->extent().replay_steps;
        walk_slice({std::move(*held)}, delay);
    }

    const Model& model_;
    TaskQueue queue_;
    const SplitPolicy policy_{queue_, Tuning{}};
    int idle_;
    std::multimap<std::uint64_t, BusyWorker>
        busy_;                           // by the end of the slice; ties in order of entry
    Prediction prediction_{.tasks = 1};  // its makespan is the present time
};

}  // namespace

Prediction predict(Search& search, int workers, const Model& model, const std::stop_token& stop) {
    if (workers < 1 || model.slice < 1) {
        throw BadRequest("a prediction needs at least 1 worker, and 1 node in a slice");
    }
    if (search.passes) throw BadRequest("the model of a prediction knows nothing of passes");
    // With no vectors, whose use would depend on the clock.
    search.begin({.counts_wide = true, .merges = true});
    require_no_memory(search, "a prediction");
    return Simulation(search, workers, model).run(stop);
}

}  // namespace coppice::detail
