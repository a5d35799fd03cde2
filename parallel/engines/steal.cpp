// Work stealing on demand. While every thread is busy, no task is made and nothing shared is
// written. When one is idle, the next worker to end a slice gives up half of its open nodes.
#include <coppice/parallel/engines/engines.hpp>

#include <utility>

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
    Stealing(SearchRun& run, int threads) : idle_(threads - 1), run_(run), queue_(run.queue()) {}

    void start(HeldTask held) {
        if (queue_.is_ordered()) {
            divide(std::move(held));
            work_from_the_left();
        } else {
            if (idle_.claim()) hand_over_half(held);
            work_through(std::move(held));
        }
    }

private:
    void work_through(HeldTask held) {
        const WantsPause for_an_idle_thread = [this](int) { return idle_.claim(); };
        while (run_.walk(held, for_an_idle_thread)) hand_over_half(held);
        idle_.add();
    }

    void hand_over_half(HeldTask& held) {
        if (!can_split(held)) return idle_.add();
        run_.spawn([this, half = run_.split(held, sharing_cut(queue_))]() mutable {
            work_through(std::move(half));
        });
    }

    // Work to the right of the first solution is wasted. So every turn ends in a split, and the
    // workers crowd onto the leftmost pieces.
    void work_from_the_left() {
        const WantsPause after_a_turn = [this](int slices) {
            return slices >= run_.tuning().slices_per_turn || idle_.any();
        };
        while (!run_.is_halted()) {
            std::optional<HeldTask> held = queue_.take_leftmost();
            if (!held) break;
            if (run_.walk(*held, after_a_turn)) divide(std::move(*held));
        }
        idle_.add();
    }

    void divide(HeldTask held) {
        const bool splits = can_split(held);
        if (splits) queue_.put_back(run_.split(held, sharing_cut(queue_)));
        queue_.put_back(std::move(held));
        if (splits && idle_.claim()) run_.spawn([this] { work_from_the_left(); });
    }

    IdleThreads idle_;
    SearchRun& run_;
    TaskQueue& queue_;
};

}  // namespace

void run_steal(SearchRun& run, HeldTask root) {
    // Waking a thread takes longer than many a whole search.
    const Clock::time_point deadline = Clock::now() + run.tuning().alone;
    if (!run.walk(root, [deadline](int) { return Clock::now() >= deadline; })) return;

    std::optional<Stealing> stealing;
    run.with_pool([&](int threads) { stealing.emplace(run, threads).start(std::move(root)); });
}

}  // namespace coppice::detail
