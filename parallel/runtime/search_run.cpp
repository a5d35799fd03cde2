#include <coppice/parallel/runtime/search_run.hpp>
#include <coppice/parallel/traits.hpp>

#include <utility>

namespace coppice::detail {

// Paces one walk.
class SearchRun::Slices final : public Pacer {
public:
    enum class Size { one_node, timed, unbounded };

    Slices(SearchRun& run, const HeldTask& held, Size size, const Sharing* sharing = nullptr)
        : run_(run),
          held_(held),
          size_(size),
          sharing_(sharing),
          number_(run.worker_number()),
          worker_(run.worker(number_)),
          reported_(held.task->nodes()) {}

    Fuel refuel() override {
        report_nodes(count_ < 2 || count_ % slices_between_reports == 0);
        if (size_ == Size::one_node && count_ > 0) return 0;
        const Fuel fuel = run_.limits_.allow(next_size());
        if (fuel == 0 || run_.queue_.is_cancelled(held_)) return 0;
        pauses_for_observer_ = count_ > 0 && run_.wants_pause() && !held_.task->is_speculating();
        if (pauses_for_observer_) return 0;
        pauses_to_share_ = may_share() && sharing_->wants_pause(count_);
        if (pauses_to_share_) return 0;
        count_ = std::min(count_ + 1, many);
        return fuel;
    }

    bool is_halted() override { return run_.limits_.is_up() || run_.queue_.is_cancelled(held_); }
    // A rank is also halted to send its work elsewhere.
    bool is_over() override { return run_.options_.engine != Engine::mpi && is_halted(); }
    bool wants_children() const override { return size_ == Size::one_node; }

    bool takes_batches() const override { return pauses_to_share_ || pauses_for_observer_; }

    // On a level of leaves, storing a node costs more than searching it. The walk then shares
    // nothing for a while, which keeps the loss to a few percent.
    void take_batch(std::unique_ptr<Task> batch) override {
        if (std::exchange(pauses_for_observer_, false)) {
            run_.observer_->give_up_pausing();
            return run_.walk_to_end(run_.queue_.open_left_of(held_, std::move(batch)));
        }
        pauses_to_share_ = false;
        const Clock::time_point stored = Clock::now();
        const Clock::duration storing = stored - began_;
        sharing_->search_batch(run_.queue_.open_left_of(held_, std::move(batch)));
        began_ = Clock::now();
        if (began_ - stored < 8 * storing) alone_until_ = began_ + 32 * storing;
    }

    void report_nodes(bool to_observer = true) {
        const std::uint64_t total = held_.task->nodes();
        const std::uint64_t nodes = total - std::exchange(reported_, total);
        worker_.nodes += nodes;
        run_.limits_.spend(nodes);
        unobserved_ += nodes;
        if (to_observer && run_.observer_ != nullptr) {
            run_.observer_->nodes.fetch_add(std::exchange(unobserved_, 0),
                                            std::memory_order_relaxed);
        }
    }

    int number() const { return number_; }

private:
    static constexpr int many = 1 << 30;
    static constexpr int slices_between_reports = 16;  // all threads write to one counter

    bool may_share() const {
        return sharing_ != nullptr && count_ > 0 && began_ >= alone_until_ &&
               held_.task->may_pause();
    }

    Fuel next_size() {
        if (size_ != Size::timed) return size_ == Size::one_node ? 1 : Fuel{1} << 60;
        const Clock::time_point now = Clock::now();
        if (count_ > 0) {
            worker_.slice =
                next_slice(worker_.slice, now - began_, run_.tuning_, held_.task->stride());
        }
        began_ = now;
        if (run_.observer_ != nullptr) run_.observer_->tick(now);
        return worker_.slice;
    }

    SearchRun& run_;
    const HeldTask& held_;
    const Size size_;
    const Sharing* const sharing_;
    const int number_;
    Worker& worker_;
    std::uint64_t reported_;
    std::uint64_t unobserved_ = 0;
    Clock::time_point began_;
    Clock::time_point alone_until_;
    int count_ = 0;
    bool pauses_to_share_ = false;
    bool pauses_for_observer_ = false;
};

SearchRun::SearchRun(const Options& options, Goal goal, Observer* observer, const Tuning& tuning)
    : options_(options),
      tuning_(tuning),
      observer_(observer),
      records_spans_(observer && observer->record_spans),
      start_(records_spans_ ? Clock::now() : Clock::time_point()),
      limits_(options),
      queue_(needs_order(goal, options.engine)) {}

std::optional<HeldTask> SearchRun::walk(HeldTask held, const Sharing& sharing) {
    Slices slices(*this, held, Slices::Size::timed, &sharing);
    if (!advance(held, slices)) return std::nullopt;
    return held;
}

// A walk ends early only at an error that may yet give way to a hit on its left.
void SearchRun::walk_to_end(HeldTask held) {
    const bool is_watched = pool_ || observer_ || limits_.need_polling();
    for (;;) {
        Slices slices(*this, held, is_watched ? Slices::Size::timed : Slices::Size::unbounded);
        if (!advance(held, slices)) return;
    }
}

std::vector<HeldTask> SearchRun::unfold(HeldTask held) {
    std::vector<HeldTask> children;
    Slices slices(*this, held, Slices::Size::one_node);
    if (!advance(held, slices)) return children;
    children.reserve(16);  // enough for most nodes
    children.push_back(std::move(held));
    while (children.back().task->can_split()) {
        children.push_back(queue_.split(children.back(), Cut::all_but_next));
        ++worker(slices.number()).splits;
    }
    return children;
}

bool SearchRun::advance(HeldTask& held, Slices& slices) {
    const double start = records_spans_ ? seconds() : 0;
    struct {
        Task& task;
        Slices& slices;
        Step step = Step::paused;
    } call{*held.task, slices};
    // One reference is small enough for std::function to hold without allocating.
    const auto users_code = [&call] { call.step = call.task.advance(call.slices); };

    std::exception_ptr error;
    try {
        const std::uint64_t before = held.task->solutions();
        const std::uint64_t vector_nodes_before = held.task->vector_nodes();
        pool_ ? ThreadPool::isolate(users_code) : users_code();
        Worker& own = worker(slices.number());
        own.solutions = add_solutions(own.solutions, held.task->solutions() - before);
        own.vector_nodes += held.task->vector_nodes() - vector_nodes_before;
        slices.report_nodes();
    } catch (...) {
        error = std::current_exception();
        // Only a task that was already unwinding has open nodes, and knows its unspent fuel.
        if (held.task->has_work()) slices.report_nodes();
    }
    if (records_spans_) record_span(held, slices.number(), start);
    held.holder = slices.number();
    if (!queue_.settle(held, call.step, std::move(error))) return false;
    if (!is_halted()) return true;
    queue_.put_back(std::move(held));
    return false;
}

void SearchRun::with_pool(const std::function<void(int)>& start) {
    const int threads = options_.threads > 0 ? options_.threads : usable_cores();
    ThreadPool pool(threads);
    threads_refused_ = threads - pool.size();
    workers_.resize(std::max<std::size_t>(workers_.size(), pool.size() - 1));
    pool_ = &pool;
    pool.run([&] { fail_if_it_throws([&] { start(pool.size()); }); });
    pool_ = nullptr;
}

double SearchRun::seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
}

// A pause to split or to pick the next task is too short to count as idle time.
void SearchRun::record_span(const HeldTask& held, int number, double start) {
    constexpr double short_pause = 20e-6;
    std::vector<Span>& spans = worker(number).spans;
    if (!spans.empty()) start = std::max(start, spans.back().end);  // a batch was searched within
    const bool handed_over = held.holder != number;
    if (handed_over || spans.empty() || start - spans.back().end > short_pause) {
        spans.push_back(
            {number, start, 0, handed_over ? std::optional(held.holder) : std::nullopt});
    }
    spans.back().end = seconds();
}

Result SearchRun::totals() {
    Result result{.threads_used = 0, .threads_refused = threads_refused_};
    for (std::size_t number = 0; number <= workers_.size(); ++number) {
        const Worker& each = worker(static_cast<int>(number));
        result.nodes += each.nodes;
        result.vector_nodes += each.vector_nodes;
        result.solutions = add_solutions(result.solutions, each.solutions);
        result.tasks += each.splits;
        result.threads_used += number == 0 || each.nodes > 0 ? 1 : 0;
    }
    return result;
}

Result SearchRun::conclude(const Search& search) {
    Result result = totals();
    for (int number = 0; records_spans_ && number <= std::ssize(workers_); ++number) {
        const std::vector<Span>& spans = worker(number).spans;
        observer_->spans.insert(observer_->spans.end(), spans.begin(), spans.end());
    }
    if (observer_ != nullptr) observer_->at_end(queue_, result);
    queue_.conclude(search, limits_.status(), result);
    return result;
}

}  // namespace coppice::detail
