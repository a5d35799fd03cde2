// Some paths, from left to right. Whoever takes one replays it, and by value so does the worker
// that paused on it. So the task pauses and splits only when that pays.
#pragma once

#include <coppice/parallel/paths/cursor.hpp>
#include <coppice/parallel/paths/path_search.hpp>

#include <list>

namespace coppice::detail {

class PathTask final : public Task, private Pacer {
public:
    PathTask(PathSearch& search, std::list<Path> paths);
    PathTask(const PathTask&) = delete;
    PathTask& operator=(const PathTask&) = delete;
    ~PathTask() override;

    Walked advance(Pacer& pacer) override;
    Extent extent() const override;
    std::unique_ptr<Task> split(Cut cut) override;
    std::string pack() const override;
    void trace(Guide& guide) const override;

private:
    Grant refuel(Request request) noexcept override;

    Walked walk_first_path();
    bool sharing_pays(std::uint64_t more_nodes = 0) const;

    PathSearch& search_;
    std::list<Path> paths_;
    bool has_paused_cursor_ = false;

    // While it advances.
    Pacer* pacer_ = nullptr;
    std::uint64_t nodes_of_earlier_paths_ = 0;

    std::uint64_t steps_ = 0;  // of a replay, as of the last pause
    std::uint64_t nodes_since_split_ = 0;
    std::uint64_t splits_ = 0;
    Fuel last_slice_ = 0;
    bool nodes_are_slow_ = false;
};

}  // namespace coppice::detail
