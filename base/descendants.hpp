#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <set>

namespace coppice {

// Every process started below this one while the object lives. Orphans, even those that left their
// process group, are adopted by this process, so none can get away.
class Descendants {
public:
    struct Usage {
        // The most that a sample found: their proportional set size, in which a shared page counts
        // once, and no less than the resident size of any one of them.
        std::uint64_t sampled_bytes = 0;
        bool one_was_stopped = false;  // at a sample

        // Of those that `end` reaped, and of those that they had waited for.
        double cpu_seconds = 0;
        std::uint64_t largest_process_bytes = 0;
    };

    Descendants();
    Descendants(const Descendants&) = delete;
    Descendants& operator=(const Descendants&) = delete;
    ~Descendants();

    // Does nothing if it is too soon after the last sample, which keeps their cost small.
    void sample();

    // Kills and reaps them all.
    void end();

    const Usage& usage() const { return usage_; }

private:
    std::set<pid_t> new_children() const;

    std::set<pid_t> earlier_children_;
    struct sigaction earlier_action_ {};
    std::chrono::steady_clock::time_point next_sample_;
    bool has_ended_ = false;
    Usage usage_;
};

}  // namespace coppice
