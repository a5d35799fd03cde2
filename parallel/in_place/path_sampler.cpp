#include <coppice/parallel/in_place/path_sampler.hpp>
#include <coppice/parallel/in_place/path_task.hpp>
#include <coppice/parallel/in_place/paths.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// Each level of a path is replayed from the root.
constexpr std::uint64_t most_steps_to_list = 4'000'000;

class SiftedWalk final : private Pacer {
public:
    SiftedWalk(PathTree& tree, const Path& path, const Sieve& sieve)
        : task_(task_for(tree, path)), sieve_(sieve), starts_at_root_(path.empty()) {}

    void run() { task_->advance(*this); }

private:
    Fuel refuel() override {
        const bool is_below_root = starts_at_root_ && task_->nodes() > 0;
        sifted_ = sieve_(task_->running_depth() + (is_below_root ? 1 : 0));
        return sifted_ == Sifted::stop ? 0 : 1;
    }
    bool skips_node() const override { return sifted_ == Sifted::skip; }

    std::unique_ptr<PathTask> task_;
    const Sieve& sieve_;
    const bool starts_at_root_;
    Sifted sifted_ = Sifted::enter;
};

// A sample's nodes are kept as the ranges of their parents' children, since a level may be wide.
class PathSampler final : public Sampler {
public:
    explicit PathSampler(PathTree& tree) : tree_(tree) {}

    std::size_t size() const override { return size_; }

    std::unique_ptr<Sampler> only(std::span<const std::size_t> positions) const override {
        auto kept = std::make_unique<PathSampler>(tree_);
        for (const std::size_t position : positions) kept->add(node_at(position));
        return kept;
    }

    std::uint64_t descend() override {
        PathSampler children(tree_);
        std::uint64_t worth = 0;
        for (std::size_t position = 0; position < size_; ++position) {
            const std::unique_ptr<PathTask> task = entered(node_at(position));
            worth += task->solutions();
            if (task->has_work()) children.add(task->paths().front());
        }
        whole_paths_.clear();
        families_ = std::move(children.families_);
        size_ = children.size_;
        return worth;
    }

    bool sift(const Sieve& sieve) const override {
        for (const Path& path : whole_paths_) SiftedWalk(tree_, path, sieve).run();
        return !whole_paths_.empty();
    }

    // A level does not know how many children it has, so its node is entered again.
    void add_open_levels(const Path& path) {
        whole_paths_.push_back(path);
        if (path.empty()) return add(path);
        for (auto level = path.end(); level-- != path.begin();) {
            if (!level->is_open()) continue;
            Path above(path.begin(), level);
            if (!above.empty()) above = only_child(above, above.back().seen - 1);
            const std::unique_ptr<PathTask> task = entered(std::move(above));
            if (!task->has_work()) continue;
            Path family = task->paths().front();
            family.back().next = level->next;
            family.back().stride = level->stride;
            family.back().end = std::min(family.back().end, level->end);
            add(std::move(family));
        }
    }

private:
    struct Family {
        Path path;  // its last level has an end
        std::size_t first_position = 0;
    };

    struct OneNode final : OneSlice {
        OneNode() : OneSlice(1) {}
        bool wants_children() const override { return true; }
    };

    // A task whose work is the node's children.
    std::unique_ptr<PathTask> entered(Path node) const {
        std::unique_ptr<PathTask> task = task_for(tree_, std::move(node));
        OneNode pacer;
        task->advance(pacer);
        return task;
    }

    void add(Path path) {
        if (!path.empty() && !path.back().is_open()) return;
        const std::size_t count =
            path.empty() ? 1 : (path.back().end - path.back().next - 1) / path.back().stride + 1;
        families_.push_back({std::move(path), std::exchange(size_, size_ + count)});
    }

    Path node_at(std::size_t position) const {
        const Family& family =
            *std::prev(std::ranges::upper_bound(families_, position, {}, &Family::first_position));
        if (family.path.empty()) return {};
        const Level& last = family.path.back();
        return only_child(family.path,
                          last.next + (position - family.first_position) * last.stride);
    }

    PathTree& tree_;
    std::vector<Family> families_;
    std::vector<Path> whole_paths_;  // the same nodes, if they are a task's
    std::size_t size_ = 0;
};

}  // namespace

std::unique_ptr<Sampler> sample_paths(PathTree& tree, const std::list<Path>& paths) {
    auto sampler = std::make_unique<PathSampler>(tree);
    for (const Path& path : paths) {
        if (path.size() * replay_steps(path) > most_steps_to_list) return nullptr;
        sampler->add_open_levels(path);
    }
    return sampler;
}

}  // namespace coppice::detail
