#include <coppice/parallel/paths/path_task.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

constexpr std::uint64_t nodes_per_replayed_step = 4;
constexpr std::uint64_t most_steps_among_slow_nodes = 4096;
constexpr Fuel slice_of_slow_nodes = 64;

}  // namespace

PathTask::PathTask(PathSearch& search, std::list<Path> paths)
    : search_(search),
      paths_(std::move(paths)),
      steps_(paths_.empty() ? 0 : replay_steps(paths_.front())) {}

PathTask::~PathTask() {
    if (has_paused_cursor_) search_.forget(*this);
}

Walked PathTask::advance(Pacer& pacer) {
    pacer_ = &pacer;
    Walked walked;
    for (bool goes_on = !paths_.empty(); goes_on;) {
        const std::size_t paths = paths_.size();
        nodes_of_earlier_paths_ = walked.counts.nodes;
        walked.append(walk_first_path());
        goes_on = !paths_.empty() && paths_.size() < paths && !walked.has_ended();
    }
    if (!paths_.empty()) steps_ = replay_steps(paths_.front());
    return walked;
}

Walked PathTask::walk_first_path() {
    PathSearch::Lease lease = search_.take_cursor(this);
    Cursor& cursor = *lease.cursor;
    Walked walked = cursor.walk(paths_.front(), lease.paused_for == this, *this);
    nodes_since_split_ += walked.counts.nodes;
    // A plain recursion would not have gone on.
    if (walked.has_ended()) paths_.resize(1);
    if (!cursor.has_rest()) paths_.pop_front();
    has_paused_cursor_ = cursor.is_paused();
    search_.put_back({std::move(lease.cursor), has_paused_cursor_ ? this : nullptr});
    return walked;
}

Grant PathTask::refuel(Request request) noexcept {
    if (!sharing_pays(request.nodes)) request.heeds = std::max(request.heeds, Pause::to_look);
    request.nodes += nodes_of_earlier_paths_;
    const Grant grant = pacer_->refuel(std::move(request));
    // Slices grow until they take a set time, so one that stays small means that nodes are slow.
    if (grant.fuel > 0) {
        nodes_are_slow_ = grant.fuel <= std::exchange(last_slice_, grant.fuel) &&
                          grant.fuel < slice_of_slow_nodes;
    }
    return grant;
}

// The taker makes every child along the path again. So a task is split only once it has done a few
// times that much work. A wide level of leaves is never split, since skipping a leaf costs as much
// as searching it.
bool PathTask::sharing_pays(std::uint64_t more_nodes) const {
    const std::uint64_t done = nodes_since_split_ + more_nodes;
    if (done >= nodes_per_replayed_step * steps_) return true;
    if (!nodes_are_slow_ || steps_ > most_steps_among_slow_nodes) return false;
    // Slow nodes are worth an idle thread's replay. But `first` also splits while none is idle.
    return search_.goal() != Goal::first ||
           done + nodes_per_replayed_step >= nodes_per_replayed_step * paths_.front().size();
}

Extent PathTask::extent() const {
    if (paths_.empty()) return {};
    const Path& next = paths_.front();
    const bool was_listed = !next.empty() && next.back().reads == endless;
    std::size_t levels = 0;
    for (const Path& path : paths_) levels += path.size();
    return {.has_work = true,
            .can_split = paths_.size() > 1 || (can_cut(next) && (was_listed || sharing_pays())),
            .bytes = levels * sizeof(Level),
            // About as many children are skipped after the path as before it.
            .replay_steps = 2 * steps_};
}

std::unique_ptr<Task> PathTask::split(Cut cut) {
    std::list<Path> given;
    if (paths_.size() > 1) {
        const std::size_t kept = cut == Cut::all_but_next ? 1 : (paths_.size() + 1) / 2;
        given.splice(given.end(), paths_, std::next(paths_.begin(), kept), paths_.end());
    } else if (cut == Cut::every_other && search_.goal() != Goal::best) {
        given.push_back(cut_every_other(paths_.front(), ++splits_));
    } else {
        given.push_back(cut_shallowest(paths_.front(), cut != Cut::all_but_next));
    }
    nodes_since_split_ = 0;
    return std::make_unique<PathTask>(search_, std::move(given));
}

std::string PathTask::pack() const {
    std::string bytes;
    for (const Path& path : paths_) bytes += pack_path(path);
    return bytes;
}

void PathTask::trace(Guide& guide) const {
    PathSearch::Lease lease = search_.take_cursor(nullptr);
    for (const Path& path : paths_) {
        if (!lease.cursor->trace(path, guide)) break;
    }
    search_.put_back({std::move(lease.cursor)});
}

}  // namespace coppice::detail
