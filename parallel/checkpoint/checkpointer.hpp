// Keeps one search's checkpoint: reads it at the start, and writes it when no task is running.
#pragma once

#include <coppice/parallel/checkpoint/file.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/runtime/pace.hpp>
#include <coppice/parallel/runtime/task_queue.hpp>

#include <future>

namespace coppice::detail {

class Checkpointer {
public:
    // Both must outlive it. The search's wire must pack paths.
    Checkpointer(Search& search, const Options& options, bool is_in_place);

    // The work that the file holds, or the root if there is no file. Throws BadRequest if the file
    // is damaged, or is another search's.
    std::unique_ptr<Task> start();

    // What the file held at the start.
    const Checkpoint& earlier() const { return earlier_; }

    // The counts and the time are since the start. The write goes on while the search does.
    void save(const TaskQueue& queue, const Result& counts, Clock::duration time);

    // The error of the last completed write. `finish` first waits for any write in progress.
    std::error_code last_error();
    std::error_code finish();

private:
    std::unique_ptr<Task> restore();

    Search& search_;
    const Options& options_;
    std::unique_ptr<Wire> wire_;
    SearchIdentity identity_;
    Checkpoint earlier_;
    std::error_code error_;
    std::future<std::error_code> writing_;
};

}  // namespace coppice::detail
