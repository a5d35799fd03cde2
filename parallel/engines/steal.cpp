// Work stealing on demand. While every thread is busy, no task is made and nothing shared is
// written. When one is idle, the next worker to end a slice gives up half of its open nodes.
//
// That is `work_through`. The goal `first` has a loop of its own, `work_from_the_left`: a worker
// takes the leftmost waiting task, walks it for a turn, and puts it back in two pieces.
#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/engines/split_policy.hpp>

namespace coppice::detail {
namespace {

// The threads that have nothing to do and have not been promised anything.
class IdleThreads {
public:
    explicit IdleThreads(int count) : count_(count) {}

    bool any() const { return count_.load(std::memory_order_relaxed) > 0; }
    void add() { count_.fetch_add(1, std::memory_order_relaxed); }

    // Claiming before the pause keeps one idle thread from pausing all the busy ones.
    bool claim() {
        int count = count_.load(std::memory_order_relaxed);
        while (count > 0 && !count_.compare_exchange_weak(count, count - 1)) {
        }
        return count > 0;
    }

private:
    alignas(128) std::atomic<int> count_;
};

// Work ahead of the leftmost task may prove useless, so the memory that it adds has a limit.
class WorkAhead {
public:
    bool has_room() const { return bytes_.load(std::memory_order_relaxed) < most_bytes; }

    void count_turn(bool was_ahead, std::int64_t growth) {
        if (growth > 0 && !was_ahead) return;
        std::int64_t bytes = bytes_.load(std::memory_order_relaxed);
        while (!bytes_.compare_exchange_weak(bytes, std::max<std::int64_t>(bytes + growth, 0))) {
        }
    }

private:
    static constexpr std::int64_t most_bytes = 16 << 20;
    std::atomic<std::int64_t> bytes_ = 0;
};

class Stealing {
public:
    Stealing(SearchRun& run, int threads)
        : idle_(threads - 1), run_(run), policy_(run.queue(), run.tuning()) {}

    void start(HeldTask held) {
        if (policy_.takes_turns()) {
            end_turn(std::move(held));
            work_from_the_left();
        } else {
            if (idle_.claim()) hand_over_half(held);
            work_through(std::move(held));
            idle_.add();
        }
    }

private:
    void work_through(std::optional<HeldTask> held) {
        const Sharing sharing{[this](int /*slices*/) { return idle_.claim(); },
                              [this](HeldTask batch) {
                                  hand_over_half(batch);
                                  work_through(std::move(batch));
                              }};
        while ((held = run_.walk(std::move(*held), sharing))) hand_over_half(*held);
    }

    // The caller has claimed an idle thread, which gets work or is idle again. Tasks that a pause
    // left waiting go first, or every pause would add to their number.
    void hand_over_half(HeldTask& held) {
        std::optional<HeldTask> given;
        if (!policy_.takes_turns()) given = run_.queue().take_leftmost();
        if (!given) {
            if (!held.task->extent().can_split) return idle_.add();
            run_.test_before_sharing(*held.task);
            run_.count_splits(1);
            given = run_.queue().split(held, policy_.cut());
        }
        run_.spawn([this, half = std::move(*given)]() mutable {
            work_through(std::move(half));
            policy_.takes_turns() ? work_from_the_left() : idle_.add();
        });
    }

    void work_from_the_left() {
        while (!run_.is_halted()) {
            std::optional<HeldTask> held = run_.queue().take_leftmost(ahead_.has_room());
            if (!held) break;
            take_turn(std::move(*held));
        }
        idle_.add();
    }

    void take_turn(HeldTask held) {
        const Sharing sharing{[this](int slices) {
                                  return policy_.wants_split(slices,
                                                             idle_.any() && ahead_.has_room());
                              },
                              [this](HeldTask batch) { work_through(std::move(batch)); }};
        const bool is_ahead = run_.queue().is_ahead(held);
        const auto before = static_cast<std::int64_t>(held.task->extent().bytes);
        std::optional<HeldTask> rest = run_.walk(std::move(held), sharing);
        ahead_.count_turn(
            is_ahead, static_cast<std::int64_t>(rest ? rest->task->extent().bytes : 0) - before);
        if (rest) end_turn(std::move(*rest));
    }

    void end_turn(HeldTask held) {
        run_.test_before_sharing(*held.task);
        const int splits = policy_.divide(std::move(held));
        run_.count_splits(splits);
        if (splits > 0 && idle_.claim()) run_.spawn([this] { work_from_the_left(); });
    }

    IdleThreads idle_;
    WorkAhead ahead_;
    SearchRun& run_;
    const SplitPolicy policy_;
};

void steal_in_pool(SearchRun& run, HeldTask held) {
    std::optional<Stealing> stealing;
    run.with_pool([&](int threads) { stealing.emplace(run, threads).start(std::move(held)); });
}

}  // namespace

void run_steal(SearchRun& run, HeldTask root) {
    // Waking a thread takes longer than many a whole search.
    const Clock::time_point deadline = Clock::now() + run.tuning().alone;
    const Sharing sharing{[deadline](int /*slices*/) { return Clock::now() >= deadline; },
                          [&run](HeldTask batch) { steal_in_pool(run, std::move(batch)); }};
    if (auto rest = run.walk(std::move(root), sharing)) steal_in_pool(run, std::move(*rest));
}

}  // namespace coppice::detail
