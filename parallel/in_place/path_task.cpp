#include <coppice/parallel/in_place/path_task.hpp>
#include <coppice/parallel/in_place/paths.hpp>

namespace coppice::detail {
namespace {

constexpr std::uint64_t nodes_per_replayed_step = 4;
constexpr std::uint64_t most_steps_among_slow_nodes = 4096;
constexpr Fuel slice_of_slow_nodes = 64;

}  // namespace

PathTask::PathTask(PathTree& tree, std::list<Path> paths) : tree_(tree), paths_(std::move(paths)) {}

PathTask::~PathTask() {
    if (has_paused_cursor_) tree_.forget(*this);
}

Step PathTask::advance(Pacer& pacer) {
    pacer_ = &pacer;
    Step step = Step::exhausted;
    try {
        while (step == Step::exhausted && !paths_.empty()) step = walk_first_path();
    } catch (...) {
        nodes_ -= std::exchange(tally_.fuel, 0);
        throw;
    }
    nodes_ -= std::exchange(tally_.fuel, 0);
    if (step == Step::paused) steps_ = replay_steps(paths_.front());
    return step;
}

Step PathTask::walk_first_path() {
    PathTree::Lease lease = tree_.take_cursor(*this);
    cursor_ = lease.cursor.get();
    Step step = Step::exhausted;
    std::exception_ptr error;
    try {
        step = lease.cursor->walk(paths_.front(), lease.paused_for == this, *this, tally_);
    } catch (...) {
        error = std::current_exception();
    }
    // A plain recursion would not have gone on after an error.
    if (error) paths_.resize(1);
    if (!cursor_->has_rest()) paths_.pop_front();
    has_paused_cursor_ = cursor_->is_paused();
    tree_.put_back({std::move(lease.cursor), has_paused_cursor_ ? this : nullptr});
    if (error) std::rethrow_exception(error);
    return step;
}

// Slices grow until they take a set time, so one that stays small means that the nodes are slow.
Fuel PathTask::refuel() {
    const Fuel slice = pacer_->refuel();
    if (slice == 0) return 0;
    nodes_are_slow_ = slice <= std::exchange(last_slice_, slice) && slice < slice_of_slow_nodes;
    nodes_ += slice;
    return slice;
}

// The taker makes every child along the path again. So a task is split only once it has done a few
// times that much work. A wide level of leaves is never split, since skipping a leaf costs as much
// as searching it.
bool PathTask::replay_pays() const {
    return nodes_ - nodes_at_split_ >= nodes_per_replayed_step * steps_ ||
           (nodes_are_slow_ && steps_ <= most_steps_among_slow_nodes);
}

bool PathTask::can_split() const {
    if (paths_.size() != 1) return paths_.size() > 1;
    const bool was_listed = !paths_.front().empty() && paths_.front().back().reads == endless;
    return can_cut(paths_.front()) && (was_listed || replay_pays());
}

std::size_t PathTask::bytes() const {
    std::size_t levels = 0;
    for (const Path& path : paths_) levels += path.size();
    return levels * sizeof(Level);
}

std::unique_ptr<Task> PathTask::split(Cut cut) {
    std::list<Path> given;
    if (paths_.size() > 1) {
        const std::size_t kept = cut == Cut::all_but_next ? 1 : (paths_.size() + 1) / 2;
        given.splice(given.end(), paths_, std::next(paths_.begin(), kept), paths_.end());
    } else if (cut == Cut::every_other && !tree_.has_incumbent()) {
        given.push_back(cut_every_other(paths_.front(), ++splits_));
    } else {
        given.push_back(cut_shallowest(paths_.front()));
    }
    nodes_at_split_ = nodes_;
    return std::make_unique<PathTask>(tree_, std::move(given));
}

// About as many children are skipped after the path as before it.
std::uint64_t PathTask::cost_to_take_over() const { return 2 * replay_steps(paths_.front()); }

std::unique_ptr<PathTask> task_for(PathTree& tree, Path path) {
    std::list<Path> paths;
    paths.push_back(std::move(path));
    return std::make_unique<PathTask>(tree, std::move(paths));
}

}  // namespace coppice::detail
