#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/stream.hpp>
#include <coppice/bench/worker/timing.hpp>
#include <coppice/parallel/cluster.hpp>

namespace coppice::bench {
namespace {

// Some hundred thousand branches, which is more than any predictor holds.
constexpr std::chrono::milliseconds time_to_forget{1};
constexpr double seconds_to_forget = std::chrono::duration<double>(time_to_forget).count();

constexpr double tiny_seconds = 40e-6;
constexpr std::size_t most_last_others = 8;

// Reading or setting up an instance may take far longer than searching it.
constexpr double most_seconds_to_choose = 0.05;

}  // namespace

const Instance& Stream::instance(std::size_t number) {
    if (number == 0) return work_.instance;
    if (!instances_.contains(number)) {
        instances_[number] = read_instance(work_.kernel, request_.others[number - 1], "another");
    }
    return instances_[number];
}

// The limits are rank 0's, so the other ranks need only the number.
Solved Stream::search(std::size_t number, const Options& options, detail::Observer* observer) {
    const Question question{work_.kernel, instance(number), request_.goal};
    if (options.cluster != nullptr) options.cluster->broadcast(std::to_string(number));
    return solve(question, work_.strategy, options, {}, observer);
}

void Stream::follow() {
    for (std::string order; !(order = work_.options.cluster->broadcast("")).empty();) {
        const std::size_t number = std::stoul(order);
        try {
            solve({work_.kernel, instance(number), request_.goal}, work_.strategy, work_.options);
        } catch (const std::exception&) {
            if (number == 0) throw;
        }
    }
}

void Stream::dismiss_followers() const {
    if (work_.options.cluster != nullptr) work_.options.cluster->broadcast("");
}

void Stream::choose_others(double seconds) {
    double spent = 0;
    for (std::size_t number = 1; number <= request_.others.size(); ++number) {
        if (seconds_of_others_ >= seconds_to_forget || spent >= most_seconds_to_choose) break;
        begin_step({.subject = number, .what = among_others});
        spent += time_call([&] {
                     try_other(number, 2 * (seconds + seconds_to_forget));
                     return 0.0;
                 }).seconds;
    }
}

// It may be far harder than the timed one. A node limit then stops it without a clock.
void Stream::try_other(std::size_t number, double most_seconds) try {
    instance(number);
    detail::Totals result;
    const Timed timed = time_call([&] {
        result = search(number, work_.within(time_to_forget, std::nullopt)).result;
        return 0.0;
    });
    if (timed.seconds > most_seconds && has_others()) return;
    const bool has_ended = result.status == Status::complete;
    const bool is_tiny = timed.seconds < tiny_seconds && result.threads_used == 1;
    (is_tiny && last_others_.size() < most_last_others ? last_others_ : others_)
        .push_back({number, work_.within(std::nullopt,
                                         has_ended ? well_beyond(result.nodes) : result.nodes)});
    seconds_of_others_ += timed.seconds;
} catch (const std::exception&) {
    return;  // the strategy owes no answer to this one
}

void Stream::search_others() {
    begin_step({.what = has_others() ? among_others : ""});
    for (const Other& other : others_) search(other.number, other.options);
}

void Stream::search_last_others() {
    for (const Other& other : last_others_) search(other.number, other.options);
}

}  // namespace coppice::bench
