// The tree of an in-place problem, as engines and analyses see it: through paths, which a few
// cursors walk. Only the virtual functions depend on the problem.
#pragma once

#include <coppice/parallel/detail/cursor.hpp>
#include <coppice/parallel/detail/extensions.hpp>

#include <atomic>
#include <mutex>

namespace coppice::detail {

class PathTree {
public:
    explicit PathTree(bool has_incumbent) : has_incumbent_(has_incumbent) {}
    virtual ~PathTree() = default;

    std::unique_ptr<Task> start();
    std::unique_ptr<Sampler> sampler(const Task& task);
    std::unique_ptr<Profiler> profiler();
    static std::unique_ptr<NodeList> root_list() { return nullptr; }
    std::unique_ptr<Wire> wire();

    // A solution's path is noted only where it may have to travel.
    bool has_wire() const { return has_wire_; }
    bool has_incumbent() const { return has_incumbent_; }
    static std::string pack_path(const Path& path);

    // As in Wire.
    virtual std::string pack_solution() = 0;
    virtual void divert_solutions(std::function<void(std::string_view)> sink) = 0;

    // A cursor is made only when all others are walking, so there is one for each worker. A task
    // gets the one that paused on its path, if nobody has needed that since. A probe takes no
    // paused cursor, so that a sequential search is never made to replay.
    struct Lease {
        std::unique_ptr<Cursor> cursor;
        const Task* paused_for = nullptr;
    };
    Lease take_cursor(const Task& task);
    void put_back(Lease lease);
    void forget(const Task& task);

private:
    virtual std::unique_ptr<Cursor> make_cursor() = 0;
    virtual bool is_probing() const = 0;

    const bool has_incumbent_;
    std::atomic<bool> has_wire_ = false;
    std::mutex mutex_;
    std::vector<Lease> idle_;
};

}  // namespace coppice::detail
