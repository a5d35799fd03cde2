// Who comes out ahead in a group, and which group speaks for a case.
#pragma once

#include <coppice/results/analysis/groups.hpp>

namespace coppice::results {

struct Conclusion {
    enum class Kind { candidate_leads, baseline_wins, unclear, all_stopped, no_pairs };

    Kind kind = Kind::unclear;
    const Point* point = nullptr;
    Comparison best;  // the leader's; with no leader, that of the candidate that came nearest
    std::vector<const Series*> close_rivals;  // whom the leader does not clearly beat
};

Conclusion conclusion_of(const Group& group);

// Of at least one: a group of that strategy if there is one, at the last point that can carry a
// verdict.
const Group& deciding_group(const Groups& groups, std::string_view strategy = "");

// A conclusion for each point, from its group that has the baseline of `deciding`, or else its
// first.
std::vector<Conclusion> conclusions_across(const Groups& groups, const Group& deciding);

// Of groups along the strategy axis: the leader, or else the best guess. Empty if there are none.
std::string best_strategy(const Groups& groups);

}  // namespace coppice::results
