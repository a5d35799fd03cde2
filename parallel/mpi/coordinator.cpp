#include <coppice/parallel/engines/pass.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/mpi/coordinator.hpp>
#include <coppice/parallel/mpi/rank_worker.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

using namespace std::chrono_literals;

// A recall idles the whole rank for a round trip, so a loan is given time to be worth that.
constexpr auto shortest_loan = 2ms;

// For `first`, ranks move back to the leftmost work this often.
constexpr auto ordered_turn = 20ms;

}  // namespace

Coordinator::Coordinator(Channel& channel, Search& search, const Options& options,
                         Observer* observer, std::unique_ptr<Task> root)
    : channel_(channel),
      search_(search),
      observer_(observer),
      limits_(options),
      queue_(needs_order(search.goal(), options.engine)),
      ranks_(channel.ranks()) {
    if (root) queue_.put_back(queue_.open(std::move(root)));
    if (search.passes && search.passes->stage().pass > 0) {
        limits_.end_pass_at(search.passes->last_node());
    }
}

void Coordinator::read_news(const Message& news) {
    ranks_[news.sender].progress = news.result.nodes;
    show_progress();
    try {
        if (!queue_.is_ended()) accept_news(search_, news.solutions);
    } catch (...) {
        queue_.fail(std::current_exception());
    }
}

void Coordinator::read_report(const Message& report) {
    RankState& state = ranks_[report.sender];
    std::optional<HeldTask> held = std::move(state.held);
    const int threads_used = report.result.nodes > 0 ? report.result.threads_used : 0;
    state = {.busy = false,
             .threads_used = std::max(state.threads_used, threads_used),
             .threads_refused = std::max(state.threads_refused, report.result.threads_refused)};
    if (!held) {
        if (report.error) queue_.fail(report.error);
        return;
    }
    total_.tasks += report.result.tasks - 1;
    limits_.spend(report.result.nodes);
    if (report.beyond) search_.findings.horizon->note_beyond(*report.beyond);
    if (report.result.status == Status::stopped) limits_.halt(Status::stopped);
    try {
        add_to(total_, report.result);
        show_progress();
        take_back(std::move(*held), report);
    } catch (...) {
        queue_.fail(std::current_exception());
    }
}

void Coordinator::take_back(HeldTask held, const Message& report) {
    Walked walked{.error = report.error};
    if (!report.solutions.empty()) walked.hit = search_.accept(report.solutions);
    held.task = search_.unpack(report.nodes);
    if (queue_.settle(held, std::move(walked))) {
        // The rank that gave the task back is one of the idle ones.
        total_.tasks += policy_.divide(std::move(held), idle_ranks() - 1);
    }
}

void Coordinator::poll() {
    if (over_) return;
    notice_departures();
    share_incumbent();
    const bool is_at_limit = limits_.allow(1) == 0;
    const bool halted = is_at_limit || observer_wants_pause();
    for (int rank = 0; rank < channel_.ranks(); ++rank) {
        const RankState& state = ranks_[rank];
        if (!state.busy) {
            if (!halted) lend(rank);
        } else if (state.held) {
            const bool turn_is_over = policy_.takes_turns() && channel_.ranks() > 1 &&
                                      Clock::now() - state.since >= ordered_turn;
            if (halted || turn_is_over || queue_.is_cancelled(*state.held)) recall(rank);
        }
    }
    recall_for_idle_ranks();
    if (idle_ranks() < channel_.ranks()) return;
    if (search_.passes && opens_next_pass()) return;
    if (halted && !is_at_limit && queue_.has_waiting()) return pause();

    over_ = true;
    const Message message = verdict();
    channel_.send_to_others(message);
    channel_.send(0, message);
}

bool Coordinator::opens_next_pass() try {
    return open_next_pass(search_, queue_, limits_, total_.nodes);
} catch (...) {
    queue_.fail(std::current_exception());
    return false;
}

Stage Coordinator::stage_of_solution() const {
    return search_.passes ? search_.passes->stage_of_solution() : Stage();
}

bool Coordinator::observer_wants_pause() {
    if (!observer_) return false;
    try {
        observer_->tick(Clock::now());
    } catch (...) {
        queue_.fail(std::current_exception());
    }
    return observer_->wants_pause();
}

// Lends at once, so that the search moves on however soon the next pause is due.
void Coordinator::pause() {
    try {
        observer_->at_pause(queue_, total_);
    } catch (...) {
        queue_.fail(std::current_exception());
    }
    for (int rank = 0; rank < channel_.ranks(); ++rank) lend(rank);
}

void Coordinator::notice_departures() {
    for (int rank = 0; rank < channel_.ranks(); ++rank) {
        if (!channel_.has_left(rank)) continue;
        ranks_[rank] = {.busy = false};
        queue_.fail(std::make_exception_ptr(left_early(rank)));
    }
}

void Coordinator::share_incumbent() {
    const std::optional<ObjectiveCode> objective = search_.findings.code();
    if (objective == std::exchange(objective_shared_, objective)) return;
    Message news{MessageKind::news};
    news.solutions = news_of_the_best(search_);
    news.stage = stage_of_solution();
    channel_.send_to_others(news);
}

// Under a node limit, each loan gets a share of what is neither spent nor lent.
void Coordinator::lend(int rank) {
    Message loan{MessageKind::loan};
    if (search_.passes) loan.stage = search_.passes->stage();
    if (const std::optional<std::uint64_t> left = limits_.nodes_left()) {
        std::uint64_t spare = *left;
        for (const RankState& each : ranks_) spare -= std::min(spare, each.node_limit);
        if (spare == 0) return;
        loan.node_limit = (spare - 1) / channel_.ranks() + 1;
    }
    std::optional<HeldTask> held = queue_.take_leftmost();
    if (!held) return;
    loan.nodes = std::exchange(held->task, nullptr)->pack();
    ranks_[rank] = {.recalled = false,
                    .held = std::move(held),
                    .since = Clock::now(),
                    .node_limit = loan.node_limit.value_or(0),
                    .threads_used = ranks_[rank].threads_used,
                    .threads_refused = ranks_[rank].threads_refused};
    channel_.send(rank, std::move(loan));
}

void Coordinator::recall(int rank) {
    if (!std::exchange(ranks_[rank].recalled, true)) channel_.send(rank, {MessageKind::recall});
}

// The oldest loan is the likeliest to be large.
void Coordinator::recall_for_idle_ranks() {
    const int idle = idle_ranks();
    int coming = count_ranks([](const RankState& state) { return state.held && state.recalled; });
    for (; coming < idle; ++coming) {
        std::optional<int> oldest;
        Clock::time_point since = Clock::now() - shortest_loan;
        for (int rank = 0; rank < channel_.ranks(); ++rank) {
            if (ranks_[rank].recalled || ranks_[rank].since > since) continue;
            oldest = rank;
            since = ranks_[rank].since;
        }
        if (!oldest) return;
        recall(*oldest);
    }
}

void Coordinator::show_progress() {
    if (!observer_) return;
    std::uint64_t nodes = total_.nodes;
    for (const RankState& state : ranks_) nodes += state.progress;
    observer_->nodes = nodes;
}

Message Coordinator::verdict() {
    Message message{MessageKind::verdict, total_};
    Totals& result = message.result;
    result.threads_used = 0;
    for (const RankState& state : ranks_) {
        result.threads_used += state.threads_used;
        result.threads_refused += state.threads_refused;
    }
    result.threads_used = std::max(result.threads_used, 1);
    message.stage = stage_of_solution();
    try {
        if (search_.passes && search_.passes->stage().pass > 0) {
            result.passes = search_.passes->list(result.nodes);
        }
        if (observer_) observer_->at_end(queue_, result);
        queue_.conclude(search_, limits_.status(), result);
        message.solutions = search_.findings.packed_solution();
    } catch (...) {
        message.error = std::current_exception();
    }
    return message;
}

}  // namespace coppice::detail
