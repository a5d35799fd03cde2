// What one analysis or engine needs of a tree beyond a Task. None may outlive its Search.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// For `estimate`: some nodes of one depth.
class Sampler {
public:
    virtual ~Sampler() = default;

    virtual std::size_t size() const = 0;

    // Keeps the nodes at these positions, which may repeat, and drops the rest.
    virtual void keep_only(std::span<const std::size_t> positions) = 0;

    // Replaces the nodes by their children.
    virtual void descend() = 0;
};

// For `count_depths`.
class Profiler {
public:
    virtual ~Profiler() = default;

    // Walks as Task::advance does, and counts each node that it enters under its depth.
    virtual Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) = 0;
};

// For `mpi`: turns the tasks of one search into bytes and back. Packed tasks that are joined from
// left to right are again a packed task, and a solution travels as the task that holds only it.
// Any thread may call this while the search runs.
class Wire {
public:
    virtual ~Wire() = default;

    virtual std::string pack(const Task& task) = 0;
    virtual std::unique_ptr<Task> unpack(std::string_view bytes) = 0;

    // The hit that was published, or the best solution so far. Empty if there is none.
    virtual std::string pack_solution() = 0;

    // Hands the goal some solutions that were found elsewhere.
    virtual void accept_solutions(std::string_view bytes) = 0;

    // While there is a sink, it takes the place of the callback of `all`. Set it between runs.
    virtual void divert_solutions(std::function<void(std::string_view solution)> sink) = 0;
};

}  // namespace coppice::detail
