#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/mpi/rank_worker.hpp>
#include <coppice/parallel/mpi/siblings.hpp>
#include <coppice/parallel/traits.hpp>

#include <thread>

namespace coppice::detail {

using namespace std::chrono_literals;

void Outbox::add(std::string_view solution) {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [this] { return count_ < capacity || closed_; });
    add_to_list(solutions_, solution);
    ++count_;
}

std::string Outbox::take_all() {
    const std::scoped_lock lock(mutex_);
    count_ = 0;
    has_room_.notify_all();
    return std::exchange(solutions_, {});
}

void Outbox::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    has_room_.notify_all();
}

std::string news_of_the_best(Search& search) {
    std::string list;
    add_to_list(list, search.findings.packed_solution());
    return list;
}

void accept_news(Search& search, std::string_view solutions) {
    std::vector<Path> paths;
    while (!solutions.empty()) {
        std::string_view packed = take_from_list(solutions);
        if (search.goal() == Goal::all && search.traits().replays) {
            paths.push_back(unpack_path(packed));
        } else {
            search.accept(packed);
        }
    }
    accept_paths(search, paths);
}

RankWorker::RankWorker(Channel& channel, Search& search, const Options& options)
    : channel_(channel), search_(search), options_(options) {
    if (channel.rank() == 0) return;
    search.findings.divert = [this](const std::string& solution) { outbox_.add(solution); };
}

RankWorker::~RankWorker() {
    stop_.request_stop();
    outbox_.close();
    if (report_.valid()) report_.wait();
    search_.findings.divert = nullptr;
}

void RankWorker::begin(Message loan) {
    if (search_.passes) search_.passes->enter(loan.stage);
    recalled_ = false;
    stop_ = {};
    progress_.nodes = 0;
    last_news_ = Clock::now();
    report_ = std::async(std::launch::async, &RankWorker::search_loan, this, std::move(loan),
                         stop_.get_token());
}

Message RankWorker::search_loan(const Message& loan, std::stop_token stop) {
    Message report{MessageKind::report};
    try {
        const Options options{.engine = options_.engine,
                              .threads = options_.threads,
                              .node_limit = loan.node_limit,
                              .stop = std::move(stop)};
        SearchRun run(search_, options, &progress_, Tuning{});
        TaskQueue& queue = run.queue();
        traits_of(options.engine).entry(run, queue.open(search_.unpack(loan.nodes)));

        report.result = run.totals();
        if (search_.passes) report.beyond = search_.findings.horizon->beyond();
        while (const std::optional<HeldTask> held = queue.take_leftmost()) {
            report.nodes += held->task->pack();
        }
        report.error = queue.termination().error;
        if (queue.termination().hit) report.solutions = queue.termination().hit->packed;
    } catch (...) {
        report = {.kind = MessageKind::report, .error = std::current_exception()};
    }
    if (options_.stop.stop_requested()) report.result.status = Status::stopped;
    return report;
}

bool RankWorker::poll() {
    if (!report_.valid()) return false;
    if (report_.wait_for(0s) == std::future_status::ready) {
        send_news(true);
        channel_.send(0, report_.get());
        return true;
    }
    // Every loan enters at least one node, so no run of recalls can stall the search.
    if ((recalled_ || options_.stop.stop_requested()) && progress_.nodes > 0) stop_.request_stop();
    return !channel_.is_sending() && send_news(false);
}

bool RankWorker::send_news(bool is_last) {
    Message news{MessageKind::news, {.nodes = progress_.nodes}};
    if (const auto objective = search_.findings.code(); objective != objective_told_) {
        objective_told_ = objective;
        // One of an earlier pass is known already, and could not be replayed in this one.
        const std::optional<PassSeries>& passes = search_.passes;
        if (!passes || passes->stage_of_solution() == passes->stage()) {
            news.solutions = news_of_the_best(search_);
        }
    } else {
        news.solutions = outbox_.take_all();
    }
    if (news.solutions.empty() && (is_last || Clock::now() - last_news_ < 100ms)) return false;
    last_news_ = Clock::now();
    channel_.send(0, std::move(news));
    return true;
}

void RankWorker::sleep(Clock::duration time) const {
    if (report_.valid()) {
        report_.wait_for(time);
    } else {
        std::this_thread::sleep_for(time);
    }
}

}  // namespace coppice::detail
