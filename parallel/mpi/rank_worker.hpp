// Every rank's part in a search, rank 0's too: run `steal` on each loan, and report.
// The loan is searched on another thread, which leaves the calling thread free to talk to MPI.
#pragma once

#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/pace.hpp>
#include <coppice/parallel/mpi/channel.hpp>

#include <condition_variable>
#include <future>

namespace coppice::detail {

// Solutions of `all` on their way to rank 0. When it is full the search waits, so a slow callback
// cannot exhaust memory.
class Outbox {
public:
    void add(std::string_view solution);
    std::string take_all();
    void close();

private:
    static constexpr int capacity = 1024;

    std::mutex mutex_;
    std::condition_variable has_room_;
    std::string solutions_;
    int count_ = 0;
    bool closed_ = false;
};

// Both are in the form of a news message's `solutions`.
std::string news_of_the_best(Search& search);
void accept_news(Search& search, std::string_view solutions);

class RankWorker {
public:
    RankWorker(Channel& channel, Search& search, const Options& options);
    ~RankWorker();

    void begin(Message loan);
    void recall() { recalled_ = true; }

    // Returns true if it sent anything.
    bool poll();

    // Ends early if the loan does.
    void sleep(Clock::duration time) const;

private:
    Message search_loan(const Message& loan, std::stop_token stop);
    bool send_news(bool is_last);

    Channel& channel_;
    Search& search_;
    const Options& options_;
    Outbox outbox_;
    Observer progress_;
    std::stop_source stop_;
    bool recalled_ = false;
    Clock::time_point last_news_;
    std::optional<ObjectiveCode> objective_told_;
    // Last, as its destructor waits for the thread that uses the rest.
    std::future<Message> report_;
};

}  // namespace coppice::detail
