// The passes of one search: those that are done, and the rule for the next. Its members are for
// when no task is running. Their `nodes` are those entered since the search began or resumed.
#pragma once

#include <coppice/parallel/core/horizon.hpp>

#include <vector>

namespace coppice::detail {

class Search;

class PassSeries {
public:
    // The first two must outlive it. Throws BadRequest for a goal that the schedule cannot serve.
    PassSeries(Search& search, Horizon& horizon, Schedule schedule, std::uint64_t nodes_per_unit);

    // Forgets all passes. The tree may be endless until `start` has entered the first. That throws
    // BadRequest for a problem that remembers, since later passes would find nothing to enter.
    void reset();
    void start();

    // For a pass that has no work left, or `was_cut_short` at its last node. Returns false if that
    // pass has settled the search.
    bool go_on(std::uint64_t nodes, bool was_cut_short);

    bool is_randomised() const { return schedule_ == Schedule::restarts; }

    // The number of nodes at which this pass is cut short.
    std::optional<std::uint64_t> last_node() const;

    // A path means something only in the pass that it was found in.
    const Stage& stage() const { return horizon_.stage; }
    Stage stage_of_solution() const;
    void enter(const Stage& stage);

    // With the pass under way.
    std::vector<Pass> list(std::uint64_t nodes) const;

    // For a checkpoint: what must be the same when it resumes, and the rest as 64-bit words.
    // `unpack` hands the goal the packed `solution`, if there is one.
    std::string identity() const;
    std::string pack(std::uint64_t nodes) const;
    void unpack(std::string_view bytes, std::string_view solution);

private:
    struct Done {
        std::int64_t limit;  // the stage's least score, or its budget
        std::uint64_t nodes;
    };

    Stage stage_after(Score least) const;
    Score deeper_than(Score beyond) const;
    std::uint64_t budget() const;
    void append_current(std::vector<Done>& passes, std::uint64_t nodes) const;

    Search& search_;
    Horizon& horizon_;
    const Schedule schedule_;
    const std::uint64_t nodes_per_unit_;
    std::vector<Done> done_;
    std::uint64_t began_at_ = 0;  // wraps around, if the pass began before the search resumed

    // Of the best solution when this pass began.
    std::optional<ObjectiveCode> earlier_code_;
    Stage earlier_stage_;
};

}  // namespace coppice::detail
