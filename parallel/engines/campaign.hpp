// One search under way in one process. It walks jobs within the limits and keeps the books, so an
// engine only has to say when a task is split and who gets it.
#pragma once

#include <coppice/parallel/engines/crew.hpp>
#include <coppice/parallel/engines/lineup.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/pace.hpp>

#include <concepts>

namespace coppice::detail {

// Asked after each slice, with the number of slices in this walk so far. True pauses the walk.
using WantsPause = std::function<bool(int slices)>;

class Campaign {
public:
    // The options must outlive the campaign.
    Campaign(const Options& options, bool ordered, Observer* observer, const Tuning& tuning);

    const Options& options() const { return options_; }
    const Tuning& tuning() const { return tuning_; }
    Lineup& lineup() { return lineup_; }
    bool is_halted() const { return limits_.status() != Status::complete; }

    // Both return true if the job has open nodes and is still the caller's. Otherwise they have
    // disposed of it: it is done, was cancelled, or waits in the lineup because of a limit.
    bool walk(Job& job, const WantsPause& wants_pause = {});
    bool enter_next_node(Job& job);

    Job split(Job& job, Cut cut);

    // Until this is called there is one worker, and nothing of oneTBB has been touched.
    void with_crew(const std::function<void(int threads)>& start);

    template <std::invocable Work>
    void spawn(Work work) {
        crew_->spawn(std::make_unique<Guarded<Work>>(lineup_, std::move(work)));
    }

    // When the engine has returned: the counts alone, or with the outcome, which may be a throw.
    Result totals();
    Result conclude(const Search& search);

private:
    class Slices;

    // Aligned so that two workers never write to one cache line.
    struct alignas(128) Worker {
        Fuel slice = 1;
        std::uint64_t nodes = 0;
        std::uint64_t solutions = 0;
        std::uint64_t splits = 0;
        std::vector<Span> spans;
    };

    template <class Work>
    struct Guarded final : Errand {
        Guarded(Lineup& its_lineup, Work its_work)
            : lineup(its_lineup), work(std::move(its_work)) {}
        void run() noexcept override {
            try {
                work();
            } catch (...) {
                lineup.fail(std::current_exception());
            }
        }
        Lineup& lineup;
        Work work;
    };

    int worker_number() const { return crew_ ? Crew::worker() : 0; }
    Worker& worker(int number) { return number == 0 ? caller_ : hired_[number - 1]; }
    bool advance(Job& job, Slices& slices);
    double seconds() const;
    void record_span(const Job& job, int number, double start);

    Worker caller_;
    const Options& options_;
    const Tuning tuning_;
    Observer* const observer_;
    const bool records_spans_;
    const Clock::time_point start_;
    Limits limits_;
    Lineup lineup_;
    std::vector<Worker> hired_;
    Crew* crew_ = nullptr;
};

}  // namespace coppice::detail
