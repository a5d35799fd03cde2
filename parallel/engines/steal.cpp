// Work stealing on demand. While every thread is busy, no task is made and nothing shared is
// written. When one is idle, the next worker to end a slice gives up half of its open nodes.
#include <coppice/parallel/engines/engines.hpp>

#include <utility>

namespace coppice::detail {
namespace {

// The threads that have nothing to do and have not been promised anything.
class Vacancies {
public:
    explicit Vacancies(int count) : count_(count) {}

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
    Stealing(Campaign& campaign, int threads)
        : vacancies_(threads - 1), campaign_(campaign), lineup_(campaign.lineup()) {}

    void start(Job job) {
        if (lineup_.is_ordered()) {
            divide(std::move(job));
            work_from_the_left();
        } else {
            if (vacancies_.claim()) hand_over_half(job);
            work_through(std::move(job));
        }
    }

private:
    void work_through(Job job) {
        const WantsPause for_an_idle_thread = [this](int) { return vacancies_.claim(); };
        while (campaign_.walk(job, for_an_idle_thread)) hand_over_half(job);
        vacancies_.add();
    }

    void hand_over_half(Job& job) {
        if (!can_split(job)) return vacancies_.add();
        campaign_.spawn([this, half = campaign_.split(job, sharing_cut(lineup_))]() mutable {
            work_through(std::move(half));
        });
    }

    // Work to the right of the first solution is wasted. So every turn ends in a split, and the
    // workers crowd onto the leftmost pieces.
    void work_from_the_left() {
        const WantsPause after_a_turn = [this](int slices) {
            return slices >= campaign_.tuning().slices_per_turn || vacancies_.any();
        };
        while (!campaign_.is_halted()) {
            std::optional<Job> job = lineup_.take_leftmost();
            if (!job) break;
            if (campaign_.walk(*job, after_a_turn)) divide(std::move(*job));
        }
        vacancies_.add();
    }

    void divide(Job job) {
        const bool splits = can_split(job);
        if (splits) lineup_.put_back(campaign_.split(job, sharing_cut(lineup_)));
        lineup_.put_back(std::move(job));
        if (splits && vacancies_.claim()) campaign_.spawn([this] { work_from_the_left(); });
    }

    Vacancies vacancies_;
    Campaign& campaign_;
    Lineup& lineup_;
};

}  // namespace

void run_steal(Campaign& campaign, Job root) {
    // Waking a thread takes longer than many a whole search.
    const Clock::time_point deadline = Clock::now() + campaign.tuning().alone;
    if (!campaign.walk(root, [deadline](int) { return Clock::now() >= deadline; })) return;

    std::optional<Stealing> stealing;
    campaign.with_crew(
        [&](int threads) { stealing.emplace(campaign, threads).start(std::move(root)); });
}

}  // namespace coppice::detail
