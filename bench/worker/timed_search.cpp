// A long search is timed once. A short one is timed again and again, among other instances.
#include <coppice/base/system.hpp>
#include <coppice/bench/solving/improvements.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/search.hpp>
#include <coppice/bench/worker/stream.hpp>
#include <coppice/bench/worker/timing.hpp>

#include <cmath>

namespace coppice::bench {
namespace {

using Length = std::chrono::duration<double>;

class SearchTimer {
public:
    SearchTimer(const Prepared& work, const TimeSearch& request)
        : work_(work), settings_(request.settings), stream_(work, request) {}

    Reply follow_rank_zero() {
        stream_.follow();
        return Measurement();
    }

    Reply measure() {
        begin_step();
        // Under min_time, a search that is stopped while cold might have finished warm.
        timed_ = watch(
            work_.within(std::max(settings_.time_limit, settings_.min_time), settings_.node_limit),
            solved_);
        const std::optional<std::uint64_t> peak_memory = peak_memory_bytes();
        begin_step();
        const Status status = solved_.result.status;
        if (Length(timed_.seconds) < settings_.min_time && status != Status::time_limit) {
            stream_.choose_others(timed_.seconds);
            timing_ = stream_.has_others() ? results::TimedAs::fresh : results::TimedAs::repeated;
            status == Status::complete ? repeat_to_the_end() : repeat_to_the_node_limit();
        }
        stream_.dismiss_followers();
        if (is_steady_) return measurement(peak_memory);
        return Failure{RecordStatus::wrong_answer,
                       "repeating the search gave another answer; do its threads share state?"};
    }

private:
    // One search, whose improvements are noted as shares of its time.
    Timed watch(const Options& options, Solved& solved) {
        std::optional<ImprovementLog> log;
        const bool improves = traits_of(work_.question.goal).has_objective;
        const Timed timed = time_in_laps(
            1, [] {}, [] {},
            [&] {
                solved = stream_.search(options, improves ? &log.emplace() : nullptr);
                return solved.set_up_seconds;
            });
        if (log) improvements_ = log->improvements();
        for (results::Improvement& one : improvements_) one.seconds /= timed.wall_seconds;
        return timed;
    }

    // With no time limit, since watching the clock would show in the time of a tiny search. The
    // parent still kills a worker that hangs.
    Timed repeat(std::optional<std::uint64_t> node_limit, std::vector<Solved>& answers) {
        constexpr double shortest_lap = 250e-6;
        constexpr double fewest_laps = 3;
        constexpr double most_laps = 10'000;
        const double lap = std::max(timed_.seconds + stream_.seconds_of_others(), shortest_lap);
        const auto laps = static_cast<int>(std::clamp(
            std::ceil(Length(settings_.min_time).count() / lap), fewest_laps, most_laps));
        const Options options = work_.within(std::nullopt, node_limit);
        answers.reserve(laps);
        return time_in_laps(
            laps, [&] { stream_.search_others(); }, [&] { stream_.search_last_others(); },
            [&] { return answers.emplace_back(stream_.search(options)).set_up_seconds; });
    }

    void repeat_to_the_end() {
        std::vector<Solved> answers;
        timed_ = repeat(std::nullopt, answers);
        // The first search found its improvements while it was cold.
        if (!improvements_.empty()) {
            stream_.search_others();
            Solved watched;
            watch(work_.within(std::nullopt, std::nullopt), watched);
        }
        const auto answer_in = [](const Solved& one) {
            return std::tuple(one.result.solutions, one.objective, one.digest);
        };
        is_steady_ = std::ranges::count(answers, answer_in(solved_), answer_in) == ssize(answers);
        solved_ = answers.back();
        if (Length(timed_.seconds) <= settings_.time_limit) return;
        solved_.result.status = Status::time_limit;
        if (!solved_.objective) solved_.solution.reset();
    }

    // The result is a lower bound on a warm time, so it is measured warm too. Stopping has a cost
    // of its own, so a search that was nearly done may be quicker to finish.
    void repeat_to_the_node_limit() {
        std::vector<Solved> stopped;
        std::vector<Solved> finished;
        timed_ = repeat(settings_.node_limit, stopped);
        const Options further =
            work_.within(settings_.min_time, well_beyond(*settings_.node_limit));
        if (stream_.search(further).result.status != Status::complete) return;
        timed_ =
            std::ranges::min(Timed(timed_), repeat(std::nullopt, finished), {}, &Timed::seconds);
    }

    Measurement measurement(std::optional<std::uint64_t> peak_memory) const {
        Measurement measured = measurement_of(work_.question, solved_);
        measured.iterations = timed_.iterations;
        measured.timed = timing_;
        measured.seconds = timed_.seconds;
        measured.set_up_seconds = timed_.set_up_seconds;
        measured.improvements = improvements_;
        for (results::Improvement& one : measured.improvements) one.seconds *= timed_.seconds;
        if (work_.options.cluster == nullptr) {
            measured.cpu_seconds = timed_.cpu_seconds;
            measured.peak_memory_bytes = peak_memory;
        }
        return measured;
    }

    const Prepared& work_;
    const CaseSettings& settings_;
    Stream stream_;
    Solved solved_;
    Timed timed_;
    results::TimedAs timing_ = results::TimedAs::once;
    std::vector<results::Improvement> improvements_;
    bool is_steady_ = true;
};

}  // namespace

Reply search(const Registry& registry, const TimeSearch& request, Cluster* cluster) {
    const Prepared work(registry, request, cluster);
    SearchTimer timer(work, request);
    return cluster != nullptr && cluster->rank() != 0 ? timer.follow_rank_zero() : timer.measure();
}

}  // namespace coppice::bench
