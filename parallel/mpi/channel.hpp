// All the calls to MPI. None waits for another rank, since MPI would spin on a core meanwhile.
// Messages from one rank to another arrive in the order they were sent.
#pragma once

#include <coppice/parallel/mpi/message.hpp>

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <list>
#include <set>
#include <stdexcept>
#include <utility>

namespace coppice::detail {

// The time to sleep between polls: short after a message, when an answer is likely.
class Backoff {
public:
    std::chrono::microseconds next() { return std::exchange(nap_, std::min(2 * nap_, longest)); }
    void reset() { nap_ = shortest; }

private:
    static constexpr std::chrono::microseconds shortest{20};
    static constexpr std::chrono::microseconds longest{1000};
    std::chrono::microseconds nap_ = shortest;
};

inline std::runtime_error left_early(int rank) {
    return std::runtime_error("rank " + std::to_string(rank) +
                              " left the job early: its own error says why");
}

class Channel {
public:
    Channel();
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    int rank() const { return rank_; }
    int ranks() const { return ranks_; }

    void send(int to, Message message);
    void send_to_others(const Message& message);

    // News counts as under way until it is received, so a sender can hold back for a slow reader.
    bool is_sending();
    void finish_sending();

    // What a rank sent to itself comes first. A goodbye is only noted, for `has_left`.
    std::optional<Message> receive();
    bool has_own_message() const { return !to_self_.empty(); }
    bool has_left(int rank) const { return left_.contains(rank); }

private:
    struct PendingSend {
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    bool owns_mpi_ = false;
    MPI_Comm communicator_ = MPI_COMM_NULL;
    int rank_ = 0;
    int ranks_ = 1;
    std::list<PendingSend> pending_;
    std::deque<Message> to_self_;
    std::set<int> left_;
};

}  // namespace coppice::detail
