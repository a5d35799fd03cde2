#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/paths/cursor.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace coppice::detail {
namespace {

constexpr std::uint64_t skips_between_polls = 256;

// A state that is given up must be made again for the next walk.
constexpr std::chrono::milliseconds time_to_save_a_state(10);

std::optional<ObjectiveCode> reading_at(const Level& level, std::uint64_t read) {
    const auto after = std::ranges::upper_bound(level.readings, read, {}, &Reading::from);
    return after == level.readings.begin() ? std::nullopt : std::prev(after)->value;
}

}  // namespace

Cursor::Cursor(Search& search, const CursorTraits& traits)
    : tally_(search.findings),
      traits_(traits),
      packs_at_once_(!traits.has_incumbent || search.plan().travels),
      fiber_([this] { run(); }, search.plan().threads, traits.stack_bytes) {
    stack_floor_ = fiber_.floor();
}

Cursor::~Cursor() = default;

void Cursor::stop() {
    if (mode_ == Mode::idle) return;
    end_walk();
    fiber_.resume();
}

void Cursor::abandon_pause() {
    if (mode_ == Mode::idle) return;
    unwind(false);
    fiber_.resume();
}

Walked Cursor::walk(Path& path, bool resumes, Pacer& pacer) {
    if (!resumes) abandon_pause();
    path_ = &path;
    pacer_ = &pacer;
    granted_ = 0;
    fiber_.resume();
    return tally_.report(nodes());
}

bool Cursor::trace(Path path, Guide& guide) {
    abandon_pause();
    path_ = &path;
    pacer_ = nullptr;
    guide_ = &guide;
    if (guide.incumbent != nullptr) tally_.incumbent = guide.incumbent;
    fiber_.resume();
    guide_ = nullptr;
    tally_.incumbent = &tally_.findings->incumbent;
    const Walked walked = tally_.report(0);
    if (walked.error) std::rethrow_exception(walked.error);
    guide.solutions = walked.counts.solutions;
    guide.has_hit = walked.hit != nullptr;
    return !has_rest_ && !walked.hit;
}

void Cursor::run() {
    mode_ = Mode::walking;
    is_replaying_ = path_->size() > 1;
    depth_ = 0;
    if (traits_.has_incumbent) readings_.assign(1, Reading{});
    try {
        walk_from_root();
    } catch (...) {
        // What is thrown while unwinding lies beyond this path, where its owner will meet it.
        if (mode_ != Mode::unwinding) tally_.fail(std::current_exception());
        if (mode_ == Mode::listing) finish_listing();
        drop_state();
    }
    if (mode_ != Mode::unwinding) unwind(false);
    mode_ = Mode::idle;
}

Cursor::Action Cursor::decide_root() {
    if (mode_ == Mode::unwinding) return Action::skip;
    if (!path_->empty()) return Action::replay;
    if (guide_ != nullptr) return ask_guide(nullptr);
    if (pay_for_node() == Pause::none) return Action::enter;
    unwind(true);
    return Action::skip;
}

// The caller has spent a unit of fuel on the child only if the frame has no level.
Cursor::Action Cursor::decide(Frame& frame) {
    if (mode_ == Mode::unwinding) {
        fuel_ = 0;
        if (traits_.can_throw_through_expand) patience_.spend();
        return Action::skip;
    }
    if (mode_ == Mode::listing) {
        frame.level->seen = frame.level->end = frame.seen;
        const bool polls = ++skips_ % skips_between_polls == 0;
        if (polls && pacer_->refuel({nodes(), 0}).pause == Pause::for_good) unwind(true);
        return Action::skip;
    }
    if (Level* const level = frame.level) {
        if (is_replaying_ && frame.seen == level->seen) {
            is_replaying_ = level + 1 != &path_->back();
            return Action::replay;
        }
        if (frame.seen - 1 != level->next || !level->is_open()) {
            skip_child(frame);
            return Action::skip;
        }
        --fuel_;
    }
    while (fuel_ < 0 && guide_ == nullptr) {
        const Pause why = pay_for_node();
        if (why == Pause::none) break;
        pause(frame, why);
        if (mode_ != Mode::walking) return Action::skip;
        --fuel_;  // the walk has resumed with none, and the child is still to be paid for
    }
    if (Level* const level = frame.level) {
        level->next += level->stride;
        const bool owns_the_rest = level->stride == 1 && level->end == endless;
        if (owns_the_rest) frame.level = nullptr;  // later children need not ask
    }
    return guide_ == nullptr ? Action::enter : ask_guide(&frame);
}

Level* Cursor::level_below(const Frame* parent) const {
    return parent == nullptr ? path_->data() : parent->level + 1;
}

Cursor::Action Cursor::ask_guide(const Frame* frame) {
    fuel_ = 0;
    ++granted_;  // a full table keeps the entries that saved the most nodes
    meeting_ = frame;
    guide_->solutions = tally_.all_solutions();
    const Turn turn = guide_->meet(*this);
    if (turn != Turn::enter) ++tally_.interruptions;
    if (turn == Turn::stop) unwind(true);
    return turn == Turn::peek ? Action::peek : turn == Turn::enter ? Action::enter : Action::skip;
}

Pause Cursor::pay_for_node() {
    const Grant grant = pacer_->refuel({granted_});
    ++slices_;
    granted_ += grant.fuel;
    fuel_ = std::max<Fuel>(grant.fuel - 1, 0);
    return grant.pause;
}

void Cursor::count_in(const Counts& counts) {
    granted_ = nodes() + counts.nodes;
    fuel_ = 0;
    add_to(tally_.walked.counts, Counts{0, counts.vector_nodes, counts.solutions});
}

void Cursor::pause(Frame& frame, Pause why) try {
    ++tally_.interruptions;
    pack_improvement();
    meeting_ = &frame;
    *path_ = rest();
    if (why == Pause::to_list) {
        mode_ = Mode::listing;
        frame.level = &path_->back();
        frame.level->end = frame.seen;
        if (traits_.has_incumbent) {
            first_listed_reading_ = static_cast<ReadingFrame&>(frame).start(readings_.size());
        }
        return;
    }
    if (!traits_.stays_paused) return unwind(true);
    has_rest_ = true;
    fiber_.yield();
    if (mode_ == Mode::unwinding) return;
    Level* level = path_->data() + path_->size();
    for (Frame* each = &frame; each != nullptr; each = each->parent) each->level = --level;
} catch (const std::bad_alloc&) {
    fail(std::current_exception());
}

// Skipped children cost no fuel, but a million of them take time.
void Cursor::skip_child(Frame& frame) {
    const bool nothing_is_left =
        !is_replaying_ && !frame.level->is_open() && frame.seen >= frame.level->seen &&
        std::none_of(path_->data(), frame.level, std::mem_fn(&Level::is_open));
    if (nothing_is_left) return unwind(false);
    if (++skips_ % skips_between_polls != 0 || pacer_ == nullptr) return;
    if (pacer_->refuel({nodes(), 0}).pause == Pause::none) return;
    pack_improvement();
    if (!is_replaying_) *path_ = path_of(&frame, readings_.size());
    unwind(true);
}

void Cursor::unwind(bool has_rest) {
    ++tally_.interruptions;
    mode_ = Mode::unwinding;
    has_rest_ = has_rest;
    granted_ = nodes();
    fuel_ = 0;
    patience_.start(time_to_save_a_state);
}

void Cursor::end_walk() {
    unwind(false);
    patience_.start(Patience::like_a_throw(fiber_.stack_in_use()));
}

void Cursor::fail(std::exception_ptr error) {
    tally_.fail(std::move(error));
    end_walk();
}

bool Cursor::may_go_deeper() {
    if (fiber_.extend()) {
        stack_floor_ = fiber_.floor();
        return true;
    }
    const bool was_cut = fiber_.stack_bytes() < traits_.stack_bytes;
    fail(std::make_exception_ptr(
        TooDeep("the tree is too deep: its recursion has filled a stack of " +
                std::to_string(fiber_.stack_bytes() >> 20) +
                " MiB. Look for a path that never ends, or move large arrays out of expand" +
                (was_cut ? ". For a larger stack, use fewer threads or raise ulimit -v" : ""))));
    return false;
}

void Cursor::leave(const Frame& frame) {
    if (mode_ == Mode::listing) return finish_listing();
    if (mode_ == Mode::unwinding || frame.seen >= frame.level->seen) return;
    fail(std::make_exception_ptr(NotReplayable(
        "the tree cannot be replayed: a node at depth " +
        std::to_string(frame.level - path_->data()) + " had at least " +
        std::to_string(frame.level->seen) + " children, and now has " + std::to_string(frame.seen) +
        ". The likely cause is a problem that remembers what it has seen, or an incomplete undo: a "
        "node's children and their order must depend only on the node. To merge states, use "
        "merge_key")));
}

void Cursor::finish_listing() {
    Level& level = path_->back();
    level.reads = endless;
    if (traits_.has_incumbent) {
        level.readings = readings_between(first_listed_reading_, readings_.size());
    }
    unwind(true);
}

void Cursor::log_reading(ReadingFrame& frame, std::optional<ObjectiveCode> live) {
    const bool is_logged =
        mode_ != Mode::unwinding && frame.level && frame.reads < frame.level->reads;
    const std::optional<ObjectiveCode> value =
        is_logged ? reading_at(*frame.level, frame.reads) : live;
    if (value == readings_.back().value) return;
    frame.first_reading = frame.start(readings_.size());
    readings_.push_back({frame.reads, value});
}

// One frame's readings, with the one that it started with if it read that.
std::vector<Reading> Cursor::readings_between(std::size_t first, std::size_t end) const {
    const bool inherits = first == end || readings_[first].from > 0;
    std::vector<Reading> readings(readings_.begin() + first - (inherits ? 1 : 0),
                                  readings_.begin() + end);
    readings.front().from = 0;
    return readings;
}

Path Cursor::path_of(const Frame* frame, std::size_t end_of_readings) const {
    Path path;
    for (; frame != nullptr; frame = frame->parent) {
        Level& level = path.emplace_back(frame->level ? *frame->level : Level{.next = frame->seen});
        // Only on the last level can a replay be behind what is known.
        level.seen = path.size() == 1 ? std::max(level.seen, frame->seen) : frame->seen;
        if (!traits_.has_incumbent) continue;
        const auto& reader = static_cast<const ReadingFrame&>(*frame);
        if (reader.reads > level.reads) {
            level.reads = reader.reads;
            level.readings = readings_between(reader.start(end_of_readings), end_of_readings);
        }
        end_of_readings = reader.start(end_of_readings);
    }
    std::ranges::reverse(path);
    return path;
}

Path Cursor::rest() const {
    Path path = path_of(meeting_, readings_.size());
    if (meeting_ != nullptr) path.back().next = meeting_->seen - 1;
    return path;
}

std::string Cursor::pack_child(const Frame* frame) {
    if (frame == nullptr) return pack_path({});
    if (packs_at_once_) {
        return pack_path(only_child(path_of(frame, readings_.size()), frame->seen - 1));
    }
    improvement_ = {frame, frame->seen - 1, readings_.size()};
    return {};
}

void Cursor::pack_improvement() noexcept try {
    const auto [parent, child, end_of_readings] = std::exchange(improvement_, {});
    if (parent == nullptr) return;
    tally_.pack_improvement(pack_path(only_child(path_of(parent, end_of_readings), child)));
} catch (...) {
    tally_.fail(std::current_exception());
}

}  // namespace coppice::detail
