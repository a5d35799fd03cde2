// The timed instance, and the others that are searched between its repeats.
//
// Repeating one instance teaches the branch predictor its tree, which halves the time of some
// strategies and not of others. Random branches would also erase what is true of every instance. So
// the predictor gets what a real program gives it: the same code on other instances.
#pragma once

#include <coppice/bench/worker/prepared.hpp>

#include <map>

namespace coppice::bench {

class Stream {
public:
    // Both must outlive it.
    Stream(const Prepared& work, const TimeSearch& request) : work_(work), request_(request) {}

    // Of the timed instance. With a cluster, rank 0 calls this, and the other ranks `follow`.
    Solved search(const Options& options, detail::Observer* observer = nullptr) {
        return search(0, options, observer);
    }
    void follow();
    void dismiss_followers() const;

    // Takes enough others to make the predictor forget a search of so many seconds.
    void choose_others(double seconds);
    bool has_others() const { return !others_.empty() || !last_others_.empty(); }
    double seconds_of_others() const { return seconds_of_others_; }

    // The first begins a step, and searches most of them. The second searches a few tiny ones.
    void search_others();
    void search_last_others();

private:
    struct Other {
        std::size_t number;
        Options options;
    };

    // The others are numbered from 1.
    const Instance& instance(std::size_t number);
    Solved search(std::size_t number, const Options& options, detail::Observer* observer = nullptr);
    void try_other(std::size_t number, double most_seconds);

    const Prepared& work_;
    const TimeSearch& request_;
    std::map<std::size_t, Instance> instances_;
    std::vector<Other> others_;
    std::vector<Other> last_others_;
    double seconds_of_others_ = 0;
};

}  // namespace coppice::bench
