// Work stealing on demand. While every thread is busy, no task is made and nothing shared is
// written. When one is idle, the next worker to end a slice gives up half of its open nodes.
#include <coppice/parallel/engines/split_policy.hpp>
#include <coppice/parallel/runtime/search_run.hpp>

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
        }
    }

private:
    void work_through(std::optional<HeldTask> held) {
        const WantsPause to_split = [this](int slices) {
            return policy_.wants_split(slices, idle_.claim());
        };
        while ((held = run_.walk(std::move(*held), to_split))) hand_over_half(*held);
        idle_.add();
    }

    void hand_over_half(HeldTask& held) {
        if (!held.task->can_split()) return idle_.add();
        run_.count_splits(1);
        run_.spawn([this, half = run_.queue().split(held, policy_.cut())]() mutable {
            work_through(std::move(half));
        });
    }

    void work_from_the_left() {
        const WantsPause to_split = [this](int slices) {
            return policy_.wants_split(slices, idle_.any());
        };
        while (!run_.is_halted()) {
            std::optional<HeldTask> held = run_.queue().take_leftmost();
            if (!held) break;
            if (auto rest = run_.walk(std::move(*held), to_split)) end_turn(std::move(*rest));
        }
        idle_.add();
    }

    void end_turn(HeldTask held) {
        const int splits = policy_.divide(std::move(held));
        run_.count_splits(splits);
        if (splits > 0 && idle_.claim()) run_.spawn([this] { work_from_the_left(); });
    }

    IdleThreads idle_;
    SearchRun& run_;
    const SplitPolicy policy_;
};

}  // namespace

void run_steal(SearchRun& run, HeldTask root) {
    // Waking a thread takes longer than many a whole search.
    const Clock::time_point deadline = Clock::now() + run.tuning().alone;
    std::optional<HeldTask> rest =
        run.walk(std::move(root), [deadline](int) { return Clock::now() >= deadline; });
    if (!rest) return;

    std::optional<Stealing> stealing;
    run.with_pool([&](int threads) { stealing.emplace(run, threads).start(std::move(*rest)); });
}

}  // namespace coppice::detail
