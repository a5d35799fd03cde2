// A task of an in-place problem: some paths, from left to right.
#pragma once

#include <coppice/parallel/detail/path_tree.hpp>

#include <list>

namespace coppice::detail {

class PathTask final : public Task, private Pacer {
public:
    PathTask(PathTree& tree, std::list<Path> paths);
    PathTask(const PathTask&) = delete;
    PathTask& operator=(const PathTask&) = delete;
    ~PathTask() override;

    Step advance(Pacer& pacer) override;
    bool has_work() const override { return !paths_.empty(); }
    bool can_split() const override;
    bool may_pause() const override { return replay_pays(); }
    std::size_t bytes() const override;
    std::unique_ptr<Task> split(Cut cut) override;
    void publish() override { tally_.publish_hit(); }
    std::uint64_t nodes() const override { return nodes_; }
    std::uint64_t solutions() const override { return tally_.solutions; }
    std::uint64_t cost_to_take_over() const override;

    const std::list<Path>& paths() const { return paths_; }
    bool has_met_a_solution() const { return tally_.solution_nodes > 0; }

    // As in Cursor.
    std::size_t depth() const { return cursor_->depth(); }
    std::size_t running_depth() const { return cursor_->running_depth(); }

private:
    Fuel refuel() override;
    bool is_halted() override { return pacer_->is_halted(); }
    bool is_over() override { return pacer_->is_over(); }
    bool wants_children() const override { return pacer_->wants_children(); }
    bool skips_node() const override { return pacer_->skips_node(); }

    Step walk_first_path();
    bool replay_pays() const;

    PathTree& tree_;
    std::list<Path> paths_;
    Tally tally_;
    std::uint64_t nodes_ = 0;  // while advancing, includes the fuel not yet spent
    Pacer* pacer_ = nullptr;
    const Cursor* cursor_ = nullptr;
    bool has_paused_cursor_ = false;

    // For `replay_pays`.
    std::uint64_t steps_ = 0;  // of a replay, as of the last pause
    std::uint64_t nodes_at_split_ = 0;
    std::uint64_t splits_ = 0;
    Fuel last_slice_ = 0;
    bool nodes_are_slow_ = false;
};

std::unique_ptr<PathTask> task_for(PathTree& tree, Path path);

}  // namespace coppice::detail
