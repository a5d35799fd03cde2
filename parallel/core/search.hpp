// One problem and one goal, with their types erased. Each form of problem has a subclass.
#pragma once

#include <coppice/parallel/core/findings.hpp>
#include <coppice/parallel/core/pass_series.hpp>
#include <coppice/parallel/rule.hpp>

#include <string_view>

namespace coppice::detail {

enum class VectorPath { none, portable, avx2 };

// The fastest that this processor has.
VectorPath best_vector_path();

// What the coming search will ask of its tasks. Each form chooses its walker by this.
struct Plan {
    int threads = 1;         // as in Options
    bool travels = false;    // tasks and solutions are packed, for other ranks
    bool is_stored = false;  // and for later builds, so as paths
    bool counts_wide = false;
    std::optional<long double> initial_bound = std::nullopt;
    VectorPath vectors = VectorPath::none;
    bool is_eager = false;  // see Tuning
    bool merges = false;    // if the problem has a key, and its rule is on
    std::size_t table_bytes = 0;
    std::uint64_t seed = 0;
};

// What a search declares of itself.
struct SearchTraits {
    bool minimises = false;
    bool has_real_objective = false;
    bool has_vectors = false;

    // A task that moves to another worker, or by value just pauses, enters some nodes again.
    bool replays = false;

    // The nodes that it enters depend on the order in which its tasks run.
    bool order_matters = false;

    // They may change even at a pause, after which one worker goes on where it was.
    bool pauses_matter = false;
};

// What every problem with a key declares.
PruningRule merge_rule();

class Search {
public:
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    Findings findings;
    std::optional<PassSeries> passes;  // empty for a search of one pass

    Goal goal() const { return goal_; }
    const Plan& plan() const { return plan_; }
    virtual SearchTraits traits() const = 0;

    // Whether every complete search on that engine enters the same nodes.
    bool repeats_nodes(Engine engine) const;

    // Declares the rule `merge`, so call it while the problem's own rules are being made.
    void declare_key(std::size_t words);
    bool merges() const { return findings.table != nullptr; }

    // The plan's initial bound.
    std::optional<ObjectiveCode> code_to_beat() const;

    // Forgets what was found. No task may outlive the plan that it was made under.
    void begin(const Plan& plan);

    virtual std::unique_ptr<Task> root() = 0;

    // Throws NotReplayable for bytes that are no packed task.
    virtual std::unique_ptr<Task> unpack(std::string_view bytes) = 0;

    // Hands the goal a solution that was found elsewhere. Returns it if it is a hit.
    std::unique_ptr<Kept> accept(std::string_view packed);

protected:
    explicit Search(Goal goal) : goal_(goal) {}

private:
    const Goal goal_;
    Plan plan_;
    std::size_t key_words_ = 0;
    std::optional<PruningRule> merge_rule_;
};

}  // namespace coppice::detail
