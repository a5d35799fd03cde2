// Keeps one search's checkpoint: reads it at the start, and writes it when no task is running.
#pragma once

#include <coppice/parallel/engines/pace.hpp>
#include <coppice/parallel/engines/task_queue.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>
#include <coppice/parallel/supervise/checkpoint_file.hpp>

#include <future>

namespace coppice::detail {

class Checkpointer {
public:
    // Both must outlive it. It gives the search what the file holds. Throws BadRequest if the file
    // is damaged or another search's, or if the problem remembers.
    Checkpointer(Search& search, const Options& options);

    // What the file held at the start. With no file, its work is the root.
    const Checkpoint& earlier() const { return earlier_; }
    std::unique_ptr<Task> work() const { return search_.unpack(earlier_.work); }

    // The totals and the time are since the start. The write goes on while the search does.
    void save(const TaskQueue& queue, const Totals& totals, Clock::duration time);

    // The error of the last completed write. `finish` first waits for any write in progress.
    std::error_code last_error();
    std::error_code finish();

private:
    void resume(Checkpoint stored);
    std::string signature(const std::string& stored = "") const;
    void rewind_output();

    Search& search_;
    const Options& options_;
    const CheckpointFile file_;
    Checkpoint earlier_;
    std::error_code error_;
    std::future<std::error_code> writing_;
};

}  // namespace coppice::detail
