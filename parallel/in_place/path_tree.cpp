#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/in_place/path_sampler.hpp>
#include <coppice/parallel/in_place/path_task.hpp>
#include <coppice/parallel/in_place/paths.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

class PathProfiler final : public Profiler, private Pacer {
public:
    explicit PathProfiler(PathTree& tree) : task_(task_for(tree, {})) {}

    Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) override {
        pacer_ = &pacer;
        nodes_by_depth_ = &nodes_by_depth;
        return task_->advance(*this);
    }

    std::size_t depth() const override { return task_->running_depth(); }

private:
    Fuel refuel() override {
        if (fuel_ == 0) fuel_ = pacer_->refuel();
        if (fuel_ == 0) return 0;
        --fuel_;
        const std::size_t depth = task_->depth();
        if (depth == nodes_by_depth_->size()) nodes_by_depth_->push_back(0);
        ++(*nodes_by_depth_)[depth];
        return 1;
    }

    std::unique_ptr<PathTask> task_;
    Pacer* pacer_ = nullptr;
    std::vector<std::uint64_t>* nodes_by_depth_ = nullptr;
    Fuel fuel_ = 0;
};

class PathWire final : public Wire {
public:
    explicit PathWire(PathTree& tree) : tree_(tree) {}

    std::string pack(const Task& task) override {
        std::string bytes;
        for (const Path& path : static_cast<const PathTask&>(task).paths())
            bytes += detail::pack(path);
        return bytes;
    }

    std::unique_ptr<Task> unpack(std::string_view bytes) override {
        std::list<Path> paths;
        while (!bytes.empty()) paths.push_back(detail::unpack(bytes));
        return std::make_unique<PathTask>(tree_, std::move(paths));
    }

    std::string pack_solution() override { return tree_.pack_solution(); }

    void accept_solutions(std::string_view bytes) override {
        while (!bytes.empty()) {
            const std::unique_ptr<PathTask> task = task_for(tree_, detail::unpack(bytes));
            if (advance_by(*task, 1) == Step::hit) task->publish();
            if (task->has_met_a_solution()) continue;
            throw NotReplayable(
                "the tree cannot be replayed: a stored path no longer leads to a solution. Give "
                "every rank the same problem, and make expand undo every change");
        }
    }

    void divert_solutions(std::function<void(std::string_view)> sink) override {
        tree_.divert_solutions(std::move(sink));
    }

private:
    PathTree& tree_;
};

}  // namespace

std::unique_ptr<Task> PathTree::start() { return task_for(*this, {}); }
std::unique_ptr<Sampler> PathTree::sampler(const Task& task) {
    return sample_paths(*this, static_cast<const PathTask&>(task).paths());
}
std::unique_ptr<Profiler> PathTree::profiler() { return std::make_unique<PathProfiler>(*this); }

std::unique_ptr<Wire> PathTree::wire() {
    has_wire_ = true;
    return std::make_unique<PathWire>(*this);
}

std::string PathTree::pack_path(const Path& path) { return pack(path); }

PathTree::Lease PathTree::take_cursor(const Task& task) {
    std::unique_lock lock(mutex_);
    const auto best = std::ranges::max_element(idle_, {}, [&](const Lease& lease) {
        return lease.paused_for == &task ? 2 : lease.paused_for == nullptr ? 1 : 0;
    });
    if (best == idle_.end() || (is_probing() && best->paused_for && best->paused_for != &task)) {
        lock.unlock();
        return {make_cursor()};
    }
    Lease lease = std::move(*best);
    idle_.erase(best);
    return lease;
}

void PathTree::put_back(Lease lease) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(lease));
}

void PathTree::forget(const Task& task) {
    const std::scoped_lock lock(mutex_);
    for (Lease& lease : idle_) {
        if (lease.paused_for == &task) lease.paused_for = nullptr;
    }
}

}  // namespace coppice::detail
