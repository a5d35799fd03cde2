// Rank 0's record of who holds which work. Every open node is either in the queue or part of
// exactly one loan, and each loan is answered by exactly one report. So the search is over just
// when no loan is out and nothing can be lent: there is no work in transit to detect.
#pragma once

#include <coppice/parallel/engines/limits.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/split_policy.hpp>
#include <coppice/parallel/mpi/channel.hpp>

namespace coppice::detail {

class Coordinator {
public:
    Coordinator(Channel& channel, Search& search, const Options& options, Observer* observer,
                std::unique_ptr<Task> root);

    void read_news(const Message& news);
    void read_report(const Message& report);

    // Lends and recalls. When the search is over, it sends every rank the verdict.
    void poll();

private:
    // A rank begins as busy, and its first report says that it has joined the search.
    struct RankState {
        bool busy = true;
        bool recalled = true;
        std::optional<HeldTask> held;
        Clock::time_point since;
        std::uint64_t node_limit = 0;
        std::uint64_t progress = 0;
        int threads_used = 0;
        int threads_refused = 0;
    };

    template <class Condition>
    int count_ranks(Condition condition) const {
        return static_cast<int>(std::count_if(ranks_.begin(), ranks_.end(), condition));
    }
    int idle_ranks() const {
        return count_ranks([](const RankState& state) { return !state.busy; });
    }

    void take_back(HeldTask held, const Message& report);
    void notice_departures();
    void share_incumbent();
    void lend(int rank);
    void recall(int rank);
    void recall_for_idle_ranks();
    void show_progress();
    bool opens_next_pass();
    Stage stage_of_solution() const;
    bool observer_wants_pause();
    void pause();
    Message verdict();

    Channel& channel_;
    Search& search_;
    Observer* observer_;
    SearchLimits limits_;
    TaskQueue queue_;
    const SplitPolicy policy_{queue_, Tuning{}};
    std::vector<RankState> ranks_;
    Totals total_;
    std::optional<ObjectiveCode> objective_shared_;
    bool over_ = false;
};

}  // namespace coppice::detail
