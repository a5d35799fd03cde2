#include <coppice/parallel/engines/campaign.hpp>

#include <utility>

namespace coppice::detail {

// Paces one walk.
class Campaign::Slices final : public Pacer {
public:
    enum class Size { one_node, timed, unbounded };

    Slices(Campaign& campaign, const Job& job, Size size, const WantsPause* wants_pause)
        : campaign_(campaign),
          job_(job),
          size_(size),
          wants_pause_(wants_pause),
          number_(campaign.worker_number()),
          worker_(campaign.worker(number_)),
          reported_(job.task->nodes()) {}

    Fuel refuel() override {
        report_nodes();
        if (size_ == Size::one_node && count_ > 0) return 0;
        const Fuel fuel = campaign_.limits_.allow(next_size());
        if (fuel == 0 || campaign_.lineup_.is_cancelled(job_)) return 0;
        if (count_ > 0 && wants_pause_ && (*wants_pause_)(count_)) return 0;
        count_ = std::min(count_ + 1, many);
        return fuel;
    }

    void report_nodes() {
        const std::uint64_t total = job_.task->nodes();
        const std::uint64_t nodes = total - std::exchange(reported_, total);
        worker_.nodes += nodes;
        campaign_.limits_.spend(nodes);
        if (Observer* observer = campaign_.observer_) {
            observer->nodes.fetch_add(nodes, std::memory_order_relaxed);
        }
    }

    int number() const { return number_; }

private:
    static constexpr int many = 1 << 30;

    Fuel next_size() {
        if (size_ != Size::timed) return size_ == Size::one_node ? 1 : Fuel{1} << 60;
        const Clock::time_point now = Clock::now();
        if (count_ > 0) worker_.slice = next_slice(worker_.slice, now - began_, campaign_.tuning_);
        began_ = now;
        return worker_.slice;
    }

    Campaign& campaign_;
    const Job& job_;
    const Size size_;
    const WantsPause* const wants_pause_;
    const int number_;
    Worker& worker_;
    std::uint64_t reported_;
    Clock::time_point began_;
    int count_ = 0;
};

Campaign::Campaign(const Options& options, bool ordered, Observer* observer, const Tuning& tuning)
    : options_(options),
      tuning_(tuning),
      observer_(observer),
      records_spans_(observer && observer->record_spans),
      start_(records_spans_ ? Clock::now() : Clock::time_point()),
      limits_(options),
      lineup_(ordered) {}

bool Campaign::walk(Job& job, const WantsPause& wants_pause) {
    const bool is_watched = wants_pause || crew_ || observer_ || limits_.need_polling();
    Slices slices(*this, job, is_watched ? Slices::Size::timed : Slices::Size::unbounded,
                  wants_pause ? &wants_pause : nullptr);
    return advance(job, slices);
}

bool Campaign::enter_next_node(Job& job) {
    Slices slices(*this, job, Slices::Size::one_node, nullptr);
    return advance(job, slices);
}

bool Campaign::advance(Job& job, Slices& slices) {
    const double start = records_spans_ ? seconds() : 0;
    struct {
        Task& task;
        Slices& slices;
        Step step = Step::paused;
    } call{*job.task, slices};
    // One reference is small enough for std::function to hold without allocating.
    const auto users_code = [&call] { call.step = call.task.advance(call.slices); };

    std::exception_ptr error;
    try {
        const std::uint64_t before = job.task->solutions();
        crew_ ? Crew::isolate(users_code) : users_code();
        Worker& own = worker(slices.number());
        own.solutions = add_solutions(own.solutions, job.task->solutions() - before);
        slices.report_nodes();
    } catch (...) {
        error = std::current_exception();
        // Only a task that was already unwinding has open nodes, and knows its unspent fuel.
        if (job.task->open_nodes() > 0) slices.report_nodes();
    }
    if (records_spans_) record_span(job, slices.number(), start);
    job.holder = slices.number();
    if (!lineup_.settle(job, call.step, std::move(error))) return false;
    if (!is_halted()) return true;
    lineup_.put_back(std::move(job));
    return false;
}

Job Campaign::split(Job& job, Cut cut) {
    ++worker(worker_number()).splits;
    return lineup_.split(job, cut);
}

void Campaign::with_crew(const std::function<void(int)>& start) {
    Crew crew(options_.threads > 0 ? options_.threads : usable_cores());
    hired_.resize(crew.size() - 1);
    crew_ = &crew;
    crew.work([&] { Guarded(lineup_, [&] { start(crew.size()); }).run(); });
    crew_ = nullptr;
}

double Campaign::seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
}

// A pause to split or to pick the next task is too short to count as idle time.
void Campaign::record_span(const Job& job, int number, double start) {
    constexpr double short_pause = 20e-6;
    std::vector<Span>& spans = worker(number).spans;
    const bool handed_over = job.holder != number;
    if (handed_over || spans.empty() || start - spans.back().end > short_pause) {
        spans.push_back({number, start, 0, handed_over ? std::optional(job.holder) : std::nullopt});
    }
    spans.back().end = seconds();
}

Result Campaign::totals() {
    Result result{.threads_used = 0};
    for (std::size_t number = 0; number <= hired_.size(); ++number) {
        const Worker& each = worker(static_cast<int>(number));
        result.nodes += each.nodes;
        result.solutions = add_solutions(result.solutions, each.solutions);
        result.tasks += each.splits;
        result.threads_used += number == 0 || each.nodes > 0 ? 1 : 0;
        if (records_spans_) {
            observer_->spans.insert(observer_->spans.end(), each.spans.begin(), each.spans.end());
        }
    }
    return result;
}

Result Campaign::conclude(const Search& search) {
    Result result = totals();
    lineup_.conclude(search, limits_.status(), result);
    return result;
}

}  // namespace coppice::detail
