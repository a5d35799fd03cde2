#include <coppice/parallel/in_place/path_task.hpp>
#include <coppice/parallel/in_place/paths.hpp>

#include <algorithm>
#include <stdexcept>

namespace coppice::detail {
namespace {

std::unique_ptr<PathTask> task_for(PathTree& tree, Path path) {
    std::list<Path> paths;
    paths.push_back(std::move(path));
    return std::make_unique<PathTask>(tree, std::move(paths));
}

// A sample's nodes are kept as the ranges of their parents' children, since a level may be wide.
class PathSampler final : public Sampler {
public:
    explicit PathSampler(PathTree& tree) : tree_(tree) {}

    std::size_t size() const override { return size_; }

    void keep_only(std::span<const std::size_t> positions) override {
        std::vector<Family> kept;
        for (const std::size_t position : positions)
            kept.push_back({node_at(position), kept.size()});
        families_ = std::move(kept);
        size_ = families_.size();
    }

    void descend() override {
        std::vector<Family> children;
        std::size_t count = 0;
        for (std::size_t position = 0; position < size_; ++position) {
            const std::unique_ptr<PathTask> task = task_for(tree_, node_at(position));
            OneNode pacer;
            if (task->advance(pacer) != Step::paused) continue;
            children.push_back({task->paths().front(), count});
            count += children.back().path.back().end;
        }
        families_ = std::move(children);
        size_ = count;
    }

private:
    struct Family {
        Path path;
        std::size_t first_position = 0;
    };

    struct OneNode final : Pacer {
        Fuel left = 1;
        Fuel refuel() override { return std::exchange(left, 0); }
        bool wants_children() const override { return true; }
    };

    Path node_at(std::size_t position) const {
        const Family& family =
            *std::prev(std::ranges::upper_bound(families_, position, {}, &Family::first_position));
        if (family.path.empty()) return {};
        return only_child(family.path, family.path.back().next + position - family.first_position);
    }

    PathTree& tree_;
    std::vector<Family> families_{{}};
    std::size_t size_ = 1;
};

class PathProfiler final : public Profiler, private Pacer {
public:
    explicit PathProfiler(PathTree& tree) : task_(task_for(tree, {})) {}

    Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) override {
        pacer_ = &pacer;
        nodes_by_depth_ = &nodes_by_depth;
        return task_->advance(*this);
    }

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
            throw std::logic_error(
                "the tree cannot be replayed: the path to another rank's solution leads to none "
                "here. Give every rank the same problem, and let expand undo every change");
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
std::unique_ptr<Sampler> PathTree::sampler() { return std::make_unique<PathSampler>(*this); }
std::unique_ptr<Profiler> PathTree::profiler() { return std::make_unique<PathProfiler>(*this); }

std::unique_ptr<Wire> PathTree::wire() {
    has_wire_ = true;
    return std::make_unique<PathWire>(*this);
}

std::string PathTree::pack_path(const Path& path) { return pack(path); }

PathTree::Lease PathTree::take_cursor(const Task& task) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
        lock.unlock();
        return {make_cursor()};
    }
    const auto best = std::ranges::max_element(idle_, {}, [&](const Lease& lease) {
        return lease.paused_for == &task ? 2 : lease.paused_for == nullptr ? 1 : 0;
    });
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
