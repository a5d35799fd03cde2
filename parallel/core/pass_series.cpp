#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/core/merge_table.hpp>
#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/core/words.hpp>
#include <coppice/parallel/errors.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// Restarts may make millions. The last that is listed stands for all the rest.
constexpr std::size_t most_listed = 10'000;

// Deepening is slow once its passes together have cost this many times the last.
constexpr std::uint64_t most_overhead = 6;

// 1, 1, 2, 1, 1, 2, 4, 1, and so on, from `index` 1.
std::uint64_t luby(std::uint64_t index) {
    while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
    return (index + 1) / 2;
}

void put_stage(std::string& bytes, const Stage& stage) {
    put_word(bytes, stage.pass);
    put_word(bytes, stage.least);
    put_word(bytes, stage.most);
    put_word(bytes, stage.salt);
}

Score take_score(std::string_view& bytes) { return static_cast<Score>(take_word(bytes)); }

Stage take_stage(std::string_view& bytes) {
    return {take_word(bytes), take_score(bytes), take_score(bytes), take_word(bytes)};
}

}  // namespace

PassSeries::PassSeries(Search& search, Horizon& horizon, Schedule schedule,
                       std::uint64_t nodes_per_unit)
    : search_(search), horizon_(horizon), schedule_(schedule), nodes_per_unit_(nodes_per_unit) {
    if (search.goal() == Goal::first) {
        throw BadRequest("a search in passes does not go from left to right: use the goal any");
    }
    if (schedule == Schedule::restarts && nodes_per_unit == 0) {
        throw BadRequest("the unit of Restarts is 0: give a number of nodes");
    }
    search.findings.horizon = &horizon;
}

void PassSeries::reset() {
    horizon_.stage = earlier_stage_ = {};
    done_.clear();
    began_at_ = 0;
    earlier_code_.reset();
}

void PassSeries::start() {
    Score least = 0;
    if (schedule_ == Schedule::deepening) {
        // A horizon that admits nothing hears of the root's bound.
        enter({.least = highest_score});
        Glance glance;
        search_.root()->trace(glance);
        least = horizon_.beyond().value_or(highest_score);
    }
    Stage first = stage_after(least);
    if (schedule_ == Schedule::deepening) first.most = least;
    enter(first);
    if (shrinks_when_walked(search_)) {
        throw BadRequest(
            "a second walk from the root met fewer nodes than the first, so a search in passes "
            "would lose solutions. The likely cause is that the problem remembers the states that "
            "it has seen: give it a merge_key in place of its own table");
    }
    horizon_.forget_beyond();
}

bool PassSeries::go_on(std::uint64_t nodes, bool was_cut_short) {
    const std::optional<Score> beyond = horizon_.beyond();
    const Incumbent& best = search_.findings.incumbent;
    const bool deepens = schedule_ == Schedule::deepening;
    if (!was_cut_short && !beyond) return false;
    if (deepens && !best.is_beaten_by(std::min(*beyond, stage().most))) return false;

    append_current(done_, nodes);
    began_at_ = nodes;
    Stage next = stage_after(deepens ? deeper_than(*beyond) : beyond.value_or(0));
    if (deepens) next.most = *beyond;
    enter(next);
    return true;
}

Stage PassSeries::stage_after(Score least) const {
    const std::uint64_t pass = stage().pass + 1;
    return {.pass = pass, .least = least, .salt = scrambled(scrambled(search_.plan().seed) + pass)};
}

// Where bounds seldom tie, the best one that was pruned admits only a few more nodes. The step is
// then steered so that each pass has two to eight times the nodes of the one before.
Score PassSeries::deeper_than(Score beyond) const {
    Count total = 0;
    const bool is_slow = std::ranges::any_of(done_, [&total](const Done& pass) {
        return (total += pass.nodes) > Count{most_overhead} * pass.nodes;
    });
    if (!is_slow) return beyond;
    const Done& last = done_.back();
    const Done& before = done_[done_.size() - 2];
    const long double factor = last.nodes / 2 < before.nodes   ? 2
                               : last.nodes / 8 > before.nodes ? 0.5
                                                               : 1;
    // A real number's code is nearly its logarithm, which serves as well as the number would.
    const long double step = factor * (static_cast<long double>(before.limit) - last.limit);
    return static_cast<Score>(std::clamp<long double>(last.limit - step, lowest_score, beyond));
}

std::uint64_t PassSeries::budget() const {
    return static_cast<std::uint64_t>(
        std::min<Count>(Count{luby(stage().pass)} * nodes_per_unit_, INT64_MAX / 2));
}

// A checkpoint may hold a solution that was found past the budget. It takes one node to enter.
std::optional<std::uint64_t> PassSeries::last_node() const {
    if (schedule_ != Schedule::restarts) return std::nullopt;
    return std::max<std::int64_t>(1, static_cast<std::int64_t>(began_at_ + budget()));
}

Stage PassSeries::stage_of_solution() const {
    return earlier_code_ && earlier_code_ == search_.findings.code() ? earlier_stage_ : stage();
}

// A subtree that has no solution stays so after a restart. All else in a table is of one pass.
void PassSeries::enter(const Stage& stage) {
    if (stage == horizon_.stage) return;
    earlier_stage_ = stage_of_solution();
    earlier_code_ = search_.findings.code();
    horizon_.stage = stage;
    horizon_.forget_beyond();
    const bool keeps_table = schedule_ == Schedule::restarts && search_.goal() == Goal::any;
    if (search_.merges() && !keeps_table) search_.findings.table->clear();
}

void PassSeries::append_current(std::vector<Done>& passes, std::uint64_t nodes) const {
    Done current{
        schedule_ == Schedule::restarts ? static_cast<std::int64_t>(budget()) : stage().least,
        nodes - began_at_};
    if (passes.size() == most_listed) {
        current.nodes += passes.back().nodes;
        passes.pop_back();
    }
    passes.push_back(current);
}

std::vector<Pass> PassSeries::list(std::uint64_t nodes) const {
    const Findings& findings = search_.findings;
    const auto shown = [&](std::int64_t limit) {
        if (schedule_ != Schedule::deepening) return static_cast<double>(std::abs(limit));
        const ObjectiveCode code = oriented(limit, findings.minimises);
        if (!findings.has_real_objective) return static_cast<double>(code);
        return real_of(std::clamp(code, code_of_real(-HUGE_VAL), code_of_real(HUGE_VAL)));
    };
    std::vector<Done> all = done_;
    append_current(all, nodes);
    std::vector<Pass> passes;
    passes.reserve(all.size());
    for (const Done& pass : all) passes.push_back({shown(pass.limit), pass.nodes});
    return passes;
}

std::string PassSeries::identity() const {
    if (schedule_ == Schedule::deepening) return "deepening";
    if (schedule_ == Schedule::discrepancy) return "limited discrepancy";
    return "restarts with unit " + std::to_string(nodes_per_unit_) + " and seed " +
           std::to_string(search_.plan().seed);
}

std::string PassSeries::pack(std::uint64_t nodes) const {
    std::string bytes;
    put_stage(bytes, stage_of_solution());
    put_stage(bytes, stage());
    put_optional(bytes, horizon_.beyond());
    put_word(bytes, nodes - began_at_);
    for (const Done& pass : done_) {
        put_word(bytes, pass.limit);
        put_word(bytes, pass.nodes);
    }
    return bytes;
}

void PassSeries::unpack(std::string_view bytes, std::string_view solution) {
    enter(take_stage(bytes));
    if (!solution.empty()) search_.accept(solution);
    enter(take_stage(bytes));
    if (const std::optional<Score> beyond = take_optional(bytes)) horizon_.note_beyond(*beyond);
    began_at_ = -take_word(bytes);
    while (!bytes.empty()) done_.push_back({take_score(bytes), take_word(bytes)});
}

}  // namespace coppice::detail
