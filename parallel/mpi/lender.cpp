#include <coppice/parallel/engines/engines.hpp>
#include <coppice/parallel/mpi/lender.hpp>

#include <queue>
#include <stdexcept>

namespace coppice::detail {
namespace {

using namespace std::chrono_literals;

// A recall idles the whole rank for a round trip, so a loan is given time to be worth that.
constexpr auto shortest_loan = 2ms;

// For `first`, ranks move back to the leftmost work this often.
constexpr auto ordered_turn = 20ms;

}  // namespace

Lender::Lender(Post& post, Search& search, Wire& wire, const Options& options, Observer* observer,
               std::unique_ptr<Task> root)
    : post_(post),
      search_(search),
      wire_(wire),
      options_(options),
      observer_(observer),
      limits_(options),
      lineup_(needs_order(search.goal())),
      accounts_(post.ranks()) {
    if (root) lineup_.put_back(lineup_.open(std::move(root)));
}

void Lender::read_news(const Message& news) {
    accounts_[news.sender].progress = news.result.nodes;
    show_progress();
    try {
        if (!lineup_.is_ended()) wire_.accept_solutions(news.solutions);
    } catch (...) {
        lineup_.fail(std::current_exception());
    }
}

void Lender::read_report(const Message& report) {
    Account& account = accounts_[report.sender];
    std::optional<Job> job = std::move(account.job);
    const int threads_used = report.result.nodes > 0 ? report.result.threads_used : 0;
    account = {.busy = false, .threads_used = std::max(account.threads_used, threads_used)};
    if (!job) {
        if (report.error) lineup_.fail(report.error);
        return;
    }
    total_.nodes += report.result.nodes;
    total_.tasks += report.result.tasks - 1;
    limits_.spend(report.result.nodes);
    if (report.result.status == Status::stopped) limits_.halt(Status::stopped);
    show_progress();
    try {
        total_.solutions = add_solutions(total_.solutions, report.result.solutions);
        take_back(std::move(*job), report);
    } catch (...) {
        lineup_.fail(std::current_exception());
    }
}

void Lender::take_back(Job job, const Message& report) {
    if (!report.solutions.empty()) {
        std::unique_ptr<Task> hit = wire_.unpack(report.solutions);
        if (advance_by(*hit, 1) != Step::hit) {
            throw std::invalid_argument(
                "rank 0 rejects another rank's solution: give every rank the same problem");
        }
        lineup_.end(job, {std::move(hit), nullptr});
    }
    job.task = wire_.unpack(report.nodes);
    if (lineup_.settle(job, Step::paused, report.error)) divide(std::move(job));
}

// Into a piece for each idle rank. Ordered work is always split, to keep the ranks near the left.
void Lender::divide(Job job) {
    const int idle = count_ranks([](const Account& account) { return !account.busy; });
    std::queue<Job> pieces;
    pieces.push(std::move(job));
    for (int splits = std::max(idle - 1, lineup_.is_ordered() ? 1 : 0); !pieces.empty();
         pieces.pop()) {
        if (splits > 0 && can_split(pieces.front())) {
            --splits;
            ++total_.tasks;
            pieces.push(lineup_.split(pieces.front(), sharing_cut(lineup_)));
            pieces.push(std::move(pieces.front()));
        } else {
            lineup_.put_back(std::move(pieces.front()));
        }
    }
}

void Lender::poll() {
    if (over_) return;
    notice_departures();
    share_incumbent();
    const bool halted = limits_.allow(1) == 0;
    for (int rank = 0; rank < post_.ranks(); ++rank) {
        const Account& account = accounts_[rank];
        if (!account.busy) {
            if (!halted) lend(rank);
        } else if (account.job) {
            const bool turn_is_over = lineup_.is_ordered() && post_.ranks() > 1 &&
                                      Clock::now() - account.since >= ordered_turn;
            if (halted || turn_is_over || lineup_.is_cancelled(*account.job)) recall(rank);
        }
    }
    recall_for_idle_ranks();
    if (count_ranks([](const Account& account) { return account.busy; }) > 0) return;

    over_ = true;
    const Message last_word = verdict();
    post_.send_to_others(last_word);
    post_.send(0, last_word);
}

void Lender::notice_departures() {
    for (int rank = 0; rank < post_.ranks(); ++rank) {
        if (!post_.has_left(rank)) continue;
        accounts_[rank] = {.busy = false};
        lineup_.fail(std::make_exception_ptr(left_early(rank)));
    }
}

void Lender::share_incumbent() {
    const std::optional<std::int64_t> objective = search_.objective();
    if (objective == std::exchange(objective_shared_, objective)) return;
    post_.send_to_others({.subject = Subject::news, .solutions = wire_.pack_solution()});
}

// Under a node limit, each loan gets a share of what is neither spent nor lent.
void Lender::lend(int rank) {
    Message loan{Subject::loan};
    if (options_.node_limit) {
        std::uint64_t spare = *options_.node_limit - total_.nodes;
        for (const Account& each : accounts_) spare -= std::min(spare, each.node_limit);
        if (spare == 0) return;
        loan.node_limit = (spare - 1) / post_.ranks() + 1;
    }
    std::optional<Job> job = lineup_.take_leftmost();
    if (!job) return;
    loan.nodes = std::exchange(job->task, nullptr)->pack();
    Account& account = accounts_[rank];
    account = {true,
               false,
               std::move(job),
               Clock::now(),
               loan.node_limit.value_or(0),
               0,
               account.threads_used};
    post_.send(rank, std::move(loan));
}

void Lender::recall(int rank) {
    if (!std::exchange(accounts_[rank].recalled, true)) post_.send(rank, {Subject::recall});
}

// The oldest loan is the likeliest to be large.
void Lender::recall_for_idle_ranks() {
    const int idle = count_ranks([](const Account& account) { return !account.busy; });
    int coming =
        count_ranks([](const Account& account) { return account.job && account.recalled; });
    for (; coming < idle; ++coming) {
        std::optional<int> oldest;
        Clock::time_point since = Clock::now() - shortest_loan;
        for (int rank = 0; rank < post_.ranks(); ++rank) {
            if (accounts_[rank].recalled || accounts_[rank].since > since) continue;
            oldest = rank;
            since = accounts_[rank].since;
        }
        if (!oldest) return;
        recall(*oldest);
    }
}

void Lender::show_progress() {
    if (!observer_) return;
    std::uint64_t nodes = total_.nodes;
    for (const Account& account : accounts_) nodes += account.progress;
    observer_->nodes = nodes;
}

Message Lender::verdict() {
    Message message{Subject::verdict, total_};
    Result& result = message.result;
    result.threads_used = 0;
    for (const Account& account : accounts_) result.threads_used += account.threads_used;
    result.threads_used = std::max(result.threads_used, 1);
    try {
        lineup_.conclude(search_, limits_.status(), result);
        if (result.solutions > 0) message.solutions = wire_.pack_solution();
    } catch (...) {
        message.error = std::current_exception();
    }
    return message;
}

}  // namespace coppice::detail
