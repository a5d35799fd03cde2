#include <coppice/parallel/checkpoint/tracked_task.hpp>

namespace coppice::detail {
namespace {

// In units of `walk_time`: the longest estimate for which a subtree goes to the vector walker, and
// the time after which that attempt is abandoned.
constexpr int longest_guess = 12;
constexpr int longest_speculation = 96;

constexpr std::uint64_t nodes_per_wasted_node = 8;
constexpr Fuel nodes_to_reach_the_leaves = 4096;
constexpr int slices_between_clocks = 8;

}  // namespace

// The guess is about four times the mean of the last few subtrees.
std::optional<Clock::duration> TimeGuesses::begin(std::size_t depth) {
    const Clock::time_point now = Clock::now();
    levels_.resize(depth + 1);
    Level& level = levels_.back();
    if (level.last_began) {
        level.guess = level.guess.value_or(Clock::duration{}) * 3 / 4 + (now - *level.last_began);
    }
    level.last_began = now;
    return level.guess;
}

void TimeGuesses::descend(Clock::duration guess) { levels_.push_back({guess, std::nullopt}); }

TrackedTask::TrackedTask(TrackedSearch& search, std::vector<Place> places)
    : search_(search), uses_vectors_(search.uses_vectors()) {
    std::ranges::reverse(places);
    frontier_.open = std::move(places);
}

Step TrackedTask::advance(Pacer& pacer) {
    engine_ = &pacer;
    is_paused_ = false;
    try {
        while (has_work() && !hit_ && has_fuel()) {
            if (uses_vectors_) {
                count_next();
            } else {
                walk_next(INT64_MAX);
            }
        }
    } catch (...) {
        nodes_ -= std::exchange(fuel_, 0);
        throw;
    }
    nodes_ -= std::exchange(fuel_, 0);
    if (hit_) return Step::hit;
    return has_work() ? Step::paused : Step::exhausted;
}

void TrackedTask::count_next() {
    const std::optional<Clock::duration> guess =
        guesses_.begin(frontier_.open.back().walk->depth());
    if (guess > longest_guess * search_.walk_time()) {
        const std::size_t children = walk_next(1);
        return guesses_.descend(*guess / std::max<Fuel>(static_cast<Fuel>(children), 2));
    }
    const bool guesses_hold = wasted_ <= nodes_ / nodes_per_wasted_node;
    if (guess && guesses_hold && try_whole_subtree()) return;
    // The deepest nodes that this leaves open come first, and their subtrees are the smallest.
    if (has_fuel()) walk_next(guesses_hold ? nodes_to_reach_the_leaves : INT64_MAX);
    guesses_.descend({});
}

bool TrackedTask::try_whole_subtree() {
    // Let the engine pause the task now, since it cannot until the subtree is done.
    nodes_ -= std::exchange(fuel_, 0);
    if (!has_fuel()) return false;

    const Place& place = frontier_.open.back();
    const std::unique_ptr<Task> subtree = place.walk->rest().task(place.position);
    allowance_ = {INT64_MAX, longest_speculation * search_.walk_time()};
    passed_ = 0;
    is_speculating_ = true;
    try {
        subtree->advance(*this);
    } catch (...) {
        frontier_.open.clear();
        throw;
    }
    is_speculating_ = false;
    if (subtree->has_work()) {
        nodes_ -= passed_;
        if (std::exchange(has_wasted_, true)) wasted_ += subtree->nodes();
        return false;
    }
    nodes_ -= passed_ - subtree->nodes();
    vector_nodes_ += subtree->vector_nodes();
    solutions_ = add_solutions(solutions_, subtree->solutions());
    frontier_.open.pop_back();
    return true;
}

// Returns how many nodes the walk left open.
std::size_t TrackedTask::walk_next(Fuel most_nodes) {
    const Place place = frontier_.take_next();
    const std::optional<std::int64_t> incumbent = search_.objective();
    allowance_ = {most_nodes, search_.walk_time()};
    passed_ = 0;
    Walked walked;
    try {
        walked = place.walk->rest().walk(place.position, *this, incumbent, false);
    } catch (...) {
        walked.error = std::current_exception();
    }
    fuel_ += passed_ - static_cast<Fuel>(walked.nodes);
    solutions_ = add_solutions(solutions_, walked.solutions);
    // A plain recursion would not have gone on after either.
    if (walked.error || walked.is_hit) frontier_.open.clear();

    std::size_t open = 0;
    if (walked.rest) {
        const WalkLog log{walked.nodes, incumbent, walked.rest->size()};
        const auto walk = std::make_shared<Walk>(place, log, std::move(walked.rest));
        open = log.left - (walked.found ? 1 : 0);
        for (std::size_t position = open; position-- > 0;)
            frontier_.open.push_back({walk, position});
        if (walked.is_hit) {
            hit_ = {walk, open};
        } else if (walked.found) {
            search_.publish({walk, open});
        }
    }
    if (walked.error) std::rethrow_exception(walked.error);
    return open;
}

Fuel TrackedTask::refuel() {
    if (allowance_.nodes == 0 || (fuel_ == 0 && !has_time()) || !has_fuel()) return 0;
    const Fuel fuel = std::min(fuel_, allowance_.nodes);
    fuel_ -= fuel;
    allowance_.nodes -= fuel;
    passed_ += fuel;
    return fuel;
}

bool TrackedTask::has_fuel() {
    if (fuel_ == 0 && !is_paused_) {
        fuel_ = engine_->refuel();
        nodes_ += fuel_;
        is_paused_ = fuel_ == 0;
    }
    return !is_paused_;
}

// Most walks end within their first slice, and never read the clock.
bool TrackedTask::has_time() {
    if (allowance_.slices++ % slices_between_clocks != 0) return true;
    const Clock::time_point now = Clock::now();
    if (!allowance_.since) allowance_.since = now;
    if (now - *allowance_.since < allowance_.time) return true;
    allowance_.nodes = 0;
    return false;
}

// For the limit on work ahead: a node's own size is not known here.
std::size_t TrackedTask::bytes() const { return frontier_.open.size() * 4 * sizeof(Place); }

std::unique_ptr<Task> TrackedTask::split(Cut cut) {
    auto given = std::make_unique<TrackedTask>(search_, std::vector<Place>{});
    given->frontier_.open = frontier_.split(cut);
    given->guesses_ = guesses_;
    return given;
}

std::vector<Place> TrackedTask::places() const {
    return {frontier_.open.rbegin(), frontier_.open.rend()};
}

}  // namespace coppice::detail
