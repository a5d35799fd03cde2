#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/engines/slices.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>
#include <utility>

namespace coppice::detail {
namespace {

constexpr std::uint64_t nodes_of_first_test = 48;
constexpr std::chrono::microseconds time_of_first_test{20};

// A task's next nodes are its deepest, and a problem may remember only shallow ones. If it does, a
// walk from the root meets new nodes once, or no more nodes than the search has entered.
bool has_changed_near_the_root(Search& search, std::uint64_t entered) {
    const std::optional<Signature> signature =
        signature_of(search, *search.root(), nodes_of_first_test, time_of_first_test);
    return !signature || (signature->left_over == 0 && signature->nodes <= entered);
}

}  // namespace

// With a table of its own, a problem would let a task on the right claim the leftmost solution.
bool sharing_needs_a_fixed_tree(const Search& search, Engine engine) {
    return search.traits().replays || needs_order(search.goal(), engine);
}

SearchRun::SearchRun(Search& search, const Options& options, Observer* observer,
                     const Tuning& tuning)
    : search_(search),
      options_(options),
      tuning_(tuning),
      observer_(observer),
      records_spans_(observer && observer->record_spans),
      start_(records_spans_ ? Clock::now() : Clock::time_point()),
      limits_(options),
      queue_(needs_order(search.goal(), options.engine)) {}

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

Unfolded SearchRun::unfold(HeldTask held) {
    constexpr std::uint64_t longest_replay = 8192;
    Slices slices(*this, held, Slices::Size::one_node);
    if (!advance(held, slices)) return {};
    test_before_sharing(*held.task);
    Unfolded unfolded{.are_nodes = held.task->extent().replay_steps <= longest_replay};
    std::vector<HeldTask>& tasks = unfolded.tasks;
    tasks.reserve(16);  // enough for most nodes
    if (unfolded.are_nodes) {
        tasks.push_back(std::move(held));
        while (tasks.back().task->extent().can_split) {
            tasks.push_back(queue_.split(tasks.back(), Cut::all_but_next));
        }
    } else {
        cut_into_stretches(std::move(held), 4 * threads(), tasks);
    }
    worker(slices.number()).splits += tasks.size() - 1;
    return unfolded;
}

void SearchRun::cut_into_stretches(HeldTask held, int count, std::vector<HeldTask>& stretches) {
    if (count == 1 || !held.task->extent().can_split) return stretches.push_back(std::move(held));
    HeldTask right = queue_.split(held, Cut::far_half);
    cut_into_stretches(std::move(held), count / 2, stretches);
    cut_into_stretches(std::move(right), count - count / 2, stretches);
}

// The first test is as short as can tell anything. Later ones are longer, and so far apart that
// together they take a few thousandths of the search.
void SearchRun::test_before_sharing(const Task& task) {
    using namespace std::chrono_literals;
    constexpr std::uint64_t nodes_per_tested_node = 1024;
    const std::uint64_t done = worker(worker_number()).counts.nodes;
    std::uint64_t due = next_test_at_.load(std::memory_order_relaxed);
    if (done < due) return;

    const bool is_needed = sharing_needs_a_fixed_tree(search_, options_.engine);
    const std::uint64_t nodes =
        std::clamp<std::uint64_t>(done / nodes_per_tested_node, nodes_of_first_test, 1 << 15);
    const std::uint64_t next =
        done + 2 * nodes_per_tested_node * (nodes + task.extent().replay_steps);
    if (!next_test_at_.compare_exchange_strong(due, is_needed ? next : UINT64_MAX)) return;
    if (!is_needed) return;
    if (!signature_of(search_, task, nodes, due == 0 ? time_of_first_test : 10ms) ||
        (due == 0 && !search_.traits().replays && has_changed_near_the_root(search_, done))) {
        throw NotReplayable(memory_forbids("sharing this search"));
    }
}

bool SearchRun::advance(HeldTask& held, Slices& slices) {
    const double start = records_spans_ ? seconds() : 0;
    struct {
        Task& task;
        Slices& slices;
        Walked walked = {};
    } call{*held.task, slices};
    // One reference is small enough for std::function to hold without allocating.
    const auto users_code = [&call] { call.walked = call.task.advance(call.slices); };
    pool_ ? ThreadPool::isolate(users_code) : users_code();

    slices.report(call.walked.counts);
    if (records_spans_) record_span(held, slices.number(), start);
    held.holder = slices.number();
    if (!queue_.settle(held, std::move(call.walked))) return false;
    if (!is_halted()) return true;
    queue_.put_back(std::move(held));
    return false;
}

void SearchRun::with_pool(const std::function<void(int)>& start) {
    const int asked = threads();
    ThreadPool pool(asked);
    threads_refused_ = asked - pool.size();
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

Totals SearchRun::totals() {
    Totals totals{.threads_used = 0, .threads_refused = threads_refused_};
    for (int number = 0; number <= std::ssize(workers_); ++number) {
        const Worker& each = worker(number);
        add_to(totals, each.counts);
        totals.tasks += each.splits;
        totals.threads_used += number == 0 || each.counts.nodes > 0 ? 1 : 0;
    }
    return totals;
}

Totals SearchRun::conclude() {
    Totals all = totals();
    for (int number = 0; records_spans_ && number <= std::ssize(workers_); ++number) {
        const std::vector<Span>& spans = worker(number).spans;
        observer_->spans.insert(observer_->spans.end(), spans.begin(), spans.end());
    }
    if (search_.passes) all.passes = search_.passes->list(all.nodes);
    if (observer_ != nullptr) observer_->at_end(queue_, all);
    queue_.conclude(search_, limits_.status(), all);
    return all;
}

}  // namespace coppice::detail
