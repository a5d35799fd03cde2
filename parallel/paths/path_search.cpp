#include <coppice/parallel/paths/path_task.hpp>

#include <algorithm>

namespace coppice::detail {

PathSearch::PathSearch(Goal goal) : Search(goal) {}
PathSearch::~PathSearch() = default;

std::unique_ptr<Task> PathSearch::root() {
    return std::make_unique<PathTask>(*this, std::list<Path>(1));
}

std::unique_ptr<Task> PathSearch::unpack(std::string_view bytes) {
    std::list<Path> paths;
    while (!bytes.empty()) paths.push_back(unpack_path(bytes));
    return std::make_unique<PathTask>(*this, std::move(paths));
}

PathSearch::Lease PathSearch::take_cursor(const Task* task) {
    std::unique_lock lock(mutex_);
    const auto best = std::ranges::max_element(idle_, {}, [&](const Lease& lease) {
        return lease.paused_for == task ? 2 : lease.paused_for == nullptr ? 1 : 0;
    });
    if (best == idle_.end() || (task == nullptr && best->paused_for != nullptr)) {
        lock.unlock();
        return {make_cursor()};
    }
    Lease lease = std::move(*best);
    idle_.erase(best);
    return lease;
}

void PathSearch::put_back(Lease lease) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(lease));
}

void PathSearch::forget(const Task& task) {
    const std::scoped_lock lock(mutex_);
    for (Lease& lease : idle_) {
        if (lease.paused_for == &task) lease.paused_for = nullptr;
    }
}

}  // namespace coppice::detail
