// What one analysis or engine needs of a tree beyond a Task. None may outlive its Search.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <exception>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// Told a node's depth below a sampler's own nodes, it says what a walk does there.
enum class Sifted { enter, skip, stop };
using Sieve = std::function<Sifted(std::size_t depth)>;

// For estimates: some open nodes, from left to right. Use it only while its search is probing.
class Sampler {
public:
    virtual ~Sampler() = default;

    virtual std::size_t size() const = 0;

    // The nodes at these positions, which ascend and may repeat.
    virtual std::unique_ptr<Sampler> only(std::span<const std::size_t> positions) const = 0;

    // Replaces the nodes by their children. Returns the sum, which may wrap, of what the solutions
    // among them are worth: their weights, their objectives, or 1 each.
    virtual std::uint64_t descend() = 0;

    // Walks the nodes and their subtrees depth first, through the sieve. Only a sampler whose nodes
    // are dear to jump between offers this; any other returns false.
    virtual bool sift(const Sieve& /*sieve*/) const { return false; }
};

// What a walk from one node of a NodeList did.
struct Walked {
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
    std::unique_ptr<NodeList> rest;  // what it left open, and then what it found; may be null
    bool found = false;              // a hit, or a solution that beats the incumbent
    bool is_hit = false;
    std::exception_ptr error;
};

// For checkpoints: open nodes that are values. Any thread may call the const members.
class NodeList : public Sampler {
public:
    // A depth-first walk that nothing else in the search can affect: the same position, incumbent
    // and number of nodes always leave the same rest. A replay delivers no solution.
    virtual Walked walk(std::size_t position, Pacer& pacer, std::optional<std::int64_t> incumbent,
                        bool is_replay) const = 0;

    // That node's subtree, for the walker that the search would use without a checkpoint.
    virtual std::unique_ptr<Task> task(std::size_t position) const = 0;

    // Hands the goal the solution at that position.
    virtual void publish(std::size_t position) const = 0;

    virtual bool has_vector_walker() const = 0;
};

// For `count_depths`.
class Profiler {
public:
    virtual ~Profiler() = default;

    // Walks as Task::advance does, and counts each node that it enters under its depth.
    virtual Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) = 0;

    // During a walk, the depth of the node whose code is running.
    virtual std::size_t depth() const = 0;
};

// For `mpi` and checkpoints: turns the tasks of one search into bytes and back. Packed tasks that
// are joined from left to right are again a packed task, and a solution travels as the task that
// holds only it. Any thread may call this while the search runs.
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
