// A search whose tasks are paths, which a few cursors walk. Every form can be searched so, and only
// such tasks can be stored.
#pragma once

#include <coppice/parallel/core/search.hpp>

#include <vector>

namespace coppice::detail {

class Cursor;

class PathSearch : public Search {
public:
    ~PathSearch() override;

    std::unique_ptr<Task> root() override;
    std::unique_ptr<Task> unpack(std::string_view bytes) override;

protected:
    explicit PathSearch(Goal goal);

private:
    friend class PathTask;

    struct Lease {
        std::unique_ptr<Cursor> cursor;
        const Task* paused_for = nullptr;
    };

    virtual std::unique_ptr<Cursor> make_cursor() = 0;

    // A cursor is made only when all others are walking, so there is one for each worker, and
    // one for guides. A task gets the one that paused on its path, if nobody has needed that since.
    // With no task, it takes no paused cursor, so that a look at a sequential search never makes
    // that replay.
    Lease take_cursor(const Task* task);
    void put_back(Lease lease);
    void forget(const Task& task);

    std::mutex mutex_;
    std::vector<Lease> idle_;
};

}  // namespace coppice::detail
