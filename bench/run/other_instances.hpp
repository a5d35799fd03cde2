// The instances among which a short search is timed: as like the timed one as can be had.
#pragma once

#include <coppice/bench/suite/plan.hpp>

#include <map>
#include <set>

namespace coppice::bench {

class OtherInstances {
public:
    struct Other {
        std::string text;
        std::size_t identity = 0;  // a hash, which comments do not change
    };

    // The plan must outlive it.
    explicit OtherInstances(const Plan& plan) : plan_(plan) {}

    // Texts that differ from each other and from `text`, the most alike first.
    std::vector<std::string> choose(const PlannedInstance& planned, const std::string& text,
                                    const Method& method, std::size_t most_bytes);

    // After a worker has failed on that one. A method that does so again and again gets none.
    void withdraw(const PlannedInstance& planned, const Method& method, const std::string& other);
    void withdraw_all(const PlannedInstance& planned, const Method& method);

    // Of all the others together. A worker gets them even if its search turns out long.
    static constexpr std::size_t usual_bytes = 192 << 10;

private:
    using Point = std::pair<std::size_t, std::size_t>;  // a case, and a position in its sweep

    Point point_of(const PlannedInstance& planned) const;
    const std::vector<Other>& pool_for(const PlannedInstance& planned);

    const Plan& plan_;
    std::map<Point, std::vector<Other>> pools_;
    std::size_t pooled_bytes_ = 0;
    std::set<std::size_t> harmful_;
    std::map<std::pair<Point, Method>, int> failures_;
};

}  // namespace coppice::bench
