// What one search says of an instance, and the only definition of when two say the same.
#pragma once

#include <coppice/results/model/run.hpp>

namespace coppice::results {

// Counts and objectives are compared by these two members alone.
struct Tally {
    WideCount solutions = 0;
    std::optional<ObjectiveValue> objective;

    bool operator==(const Tally&) const = default;

    // It has more solutions, or a better objective.
    bool exceeds(const Tally& other, std::optional<bool> minimise) const;
};

struct Claim {
    Method method;
    Goal goal = Goal::count;
    Tally tally;
    bool is_complete = true;  // or else the tally is only a bound
    std::optional<bool> minimise;
    std::uint64_t digest = 0;              // of its answer, which tells the solutions apart
    std::string summary;                   // of that answer
    std::uint64_t proven = 0;              // the solutions that the verifier accepted
    std::optional<std::string> rejection;  // what is wrong with it, seen alone
    std::optional<std::uint64_t> nodes;    // only if they repeat
    std::optional<int> sitting;            // the program may have been rebuilt between two

    bool operator==(const Claim&) const = default;
};

// None for a search that crashed, or left no trace of what it found. A ruling changes no claim.
std::optional<Claim> claim_of(const Method& method, Goal goal, const Measurement& measured,
                              std::optional<int> sitting = std::nullopt);
std::optional<Claim> claim_of(const Record& record);

// `best` ignores an instance's target or quota, so it says nothing about the other goals.
bool are_comparable(const Claim& one, const Claim& other);

// Whether the first has found more than the second, which is complete, allows.
bool exceeds(const Claim& found, const Claim& whole);

// Whether they cannot both be right.
bool conflict(const Claim& one, const Claim& other, const Promises& promises);

// How a search differs when it is made again, on another engine, day or build. `tie` is another
// solution, which the goal allows but a sequential search would not have chosen.
enum class Change { none, nodes, tie, answer };
Change change_between(const Claim& before, const Claim& after, const Promises& promises);

// 'answers "92"', or 'had found 3 solutions when it was stopped'.
std::string says(const Claim& claim);

// Short enough for a message, with "/" for each line end.
std::string on_one_line(std::string_view answer);

}  // namespace coppice::results
