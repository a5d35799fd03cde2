#include <coppice/parallel/detail/cursor.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/in_place/fiber.hpp>
#include <coppice/parallel/in_place/paths.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace coppice::detail {
namespace {

constexpr std::uint64_t skips_between_polls = 256;
constexpr std::uint64_t skips_to_save_a_state = 4096;

std::optional<std::int64_t> reading_at(const Level& level, std::uint64_t read) {
    const auto after = std::ranges::upper_bound(level.readings, read, {}, &Reading::from);
    return after == level.readings.begin() ? std::nullopt : std::prev(after)->value;
}

}  // namespace

Cursor::Cursor(bool can_throw_through_expand)
    : can_throw_through_expand_(can_throw_through_expand),
      fiber_(std::make_unique<Fiber>([this] { run(); })) {
    stack_floor_ = fiber_->floor();
}

Cursor::~Cursor() = default;

void Cursor::stop() {
    if (mode_ == Mode::idle) return;
    unwind(Step::exhausted);
    free_skips_ = 0;
    fiber_->resume();
}

Step Cursor::walk(Path& path, bool resumes, Pacer& pacer, Tally& tally) {
    if (mode_ != Mode::idle && !resumes) {
        unwind(Step::exhausted);
        fiber_->resume();
    }
    path_ = &path;
    pacer_ = &pacer;
    fuel_ = tally.fuel;
    solutions() = tally.solutions;
    solution_nodes_ = 0;
    fiber_->resume();
    tally.fuel = unspent_;
    tally.solutions = solutions();
    tally.solution_nodes += solution_nodes_;
    if (step_ == Step::hit) tally.publish_hit = take_hit();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    return step_;
}

void Cursor::run() {
    mode_ = Mode::walking;
    is_replaying_ = path_->size() > 1;
    depth_ = 0;
    if (has_incumbent_) readings_.assign(1, Reading{});
    try {
        if (!path_->empty()) {
            walk_from_root(&path_->front());
        } else if (--fuel_ >= 0 || pay_for_node(nullptr)) {
            walk_from_root(nullptr);
        } else {
            unwind(Step::paused);
        }
    } catch (...) {
        // What is thrown while unwinding lies beyond this path, where its owner will meet it.
        if (mode_ != Mode::unwinding) error_ = std::current_exception();
        if (mode_ == Mode::listing) finish_listing();
        drop_state();  // its changes were not undone
    }
    if (mode_ != Mode::unwinding) unwind(Step::exhausted);
    mode_ = Mode::idle;
}

Cursor::Action Cursor::decide(Frame& frame) {
    if (mode_ == Mode::unwinding) {
        skip_while_unwinding();
        return Action::skip;
    }
    if (mode_ == Mode::listing) {
        frame.level->seen = frame.level->end = frame.seen;
        if (++skips_ % skips_between_polls == 0 && pacer_->is_over()) unwind(Step::paused);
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
    while (fuel_ < 0 && !pay_for_node(&frame)) {
        pause(frame);
        if (mode_ != Mode::walking) return Action::skip;
        --fuel_;
    }
    if (Level* const level = frame.level) {
        level->next += level->stride;
        const bool owns_the_rest = level->stride == 1 && level->end == endless;
        if (owns_the_rest) frame.level = nullptr;
    }
    return pacer_->skips_node() ? Action::skip : Action::enter;
}

bool Cursor::pay_for_node(Frame* frame) {
    asking_ = frame;
    const Fuel slice = pacer_->refuel();
    fuel_ = std::max<Fuel>(slice - 1, 0);
    return slice > 0;
}

void Cursor::pause(Frame& frame) {
    *path_ = path_of(&frame);
    path_->back().next = frame.seen - 1;
    if (pacer_->wants_children()) {
        mode_ = Mode::listing;
        frame.level = &path_->back();
        frame.level->end = frame.seen;
        if (has_incumbent_) first_listed_reading_ = static_cast<ReadingFrame&>(frame).first_reading;
        return;
    }
    step_ = Step::paused;
    unspent_ = 0;
    fiber_->yield();
    if (mode_ == Mode::unwinding) return;
    Level* level = path_->data() + path_->size();
    for (Frame* each = &frame; each != nullptr; each = each->parent) each->level = --level;
}

// Skipped children cost no fuel, but a million of them take time.
void Cursor::skip_child(Frame& frame) {
    const bool nothing_is_left =
        !is_replaying_ && !frame.level->is_open() && frame.seen >= frame.level->seen &&
        std::none_of(path_->data(), frame.level, std::mem_fn(&Level::is_open));
    if (nothing_is_left) return unwind(Step::exhausted);
    if (++skips_ % skips_between_polls != 0 || !pacer_->is_halted()) return;
    if (!is_replaying_) *path_ = path_of(&frame);
    unwind(Step::paused);
}

// Each `expand` on the stack runs to its end and undoes its changes, so the state is the root's
// again. If that takes too long, the state is given up.
void Cursor::skip_while_unwinding() {
    fuel_ = 0;
    if (++skips_ > free_skips_ && can_throw_through_expand_) patience_.spend();
}

void Cursor::unwind(Step step) {
    mode_ = Mode::unwinding;
    step_ = step;
    unspent_ = std::max<Fuel>(std::exchange(fuel_, 0), 0);
    skips_ = 0;
    free_skips_ = skips_to_save_a_state;
    patience_ = {};
}

void Cursor::hit() { unwind(Step::hit); }

void Cursor::fail(std::exception_ptr error) {
    error_ = std::move(error);
    unwind(Step::exhausted);
}

bool Cursor::may_go_deeper() {
    if (fiber_->extend()) {
        stack_floor_ = fiber_->floor();
        return true;
    }
    fail(std::make_exception_ptr(std::length_error(
        "the tree is too deep: its recursion has filled a stack of " +
        std::to_string(Fiber::stack_bytes >> 20) +
        " MiB. Look for a path that never ends, or move large arrays out of expand")));
    return false;
}

void Cursor::leave(const Frame& frame) {
    if (mode_ == Mode::listing) return finish_listing();
    if (mode_ == Mode::unwinding || frame.seen >= frame.level->seen) return;
    fail(std::make_exception_ptr(NotReplayable(
        "the tree cannot be replayed: a node at depth " +
        std::to_string(frame.level - path_->data()) + " had at least " +
        std::to_string(frame.level->seen) + " children, and now has " + std::to_string(frame.seen) +
        ". expand must undo every change that it makes, and its children and their order must "
        "depend only on the state")));
}

void Cursor::finish_listing() {
    Level& level = path_->back();
    level.reads = endless;
    if (has_incumbent_) level.readings = readings_between(first_listed_reading_, readings_.size());
    unwind(Step::paused);
}

void Cursor::log_reading(const ReadingFrame& frame, std::optional<std::int64_t> live) {
    const bool is_logged =
        mode_ != Mode::unwinding && frame.level && frame.reads < frame.level->reads;
    const std::optional<std::int64_t> value =
        is_logged ? reading_at(*frame.level, frame.reads) : live;
    if (value != readings_.back().value) readings_.push_back({frame.reads, value});
}

// One frame's readings, with the one that it started with if it read that.
std::vector<Reading> Cursor::readings_between(std::size_t first, std::size_t end) const {
    const bool inherits = first == end || readings_[first].from > 0;
    std::vector<Reading> readings(readings_.begin() + first - (inherits ? 1 : 0),
                                  readings_.begin() + end);
    readings.front().from = 0;
    return readings;
}

Path Cursor::path_of(const Frame* frame) const {
    Path path;
    std::size_t end_of_readings = readings_.size();
    for (; frame != nullptr; frame = frame->parent) {
        Level& level = path.emplace_back(frame->level ? *frame->level : Level{.next = frame->seen});
        // Only on the last level can a replay be behind what is known.
        level.seen = path.size() == 1 ? std::max(level.seen, frame->seen) : frame->seen;
        if (!has_incumbent_) continue;
        const auto& reader = static_cast<const ReadingFrame&>(*frame);
        if (reader.reads > level.reads) {
            level.reads = reader.reads;
            level.readings = readings_between(reader.first_reading, end_of_readings);
        }
        end_of_readings = reader.first_reading;
    }
    std::ranges::reverse(path);
    return path;
}

Path Cursor::path_to_child(const Frame* frame) const {
    Path path = path_of(frame);
    return frame == nullptr ? path : only_child(std::move(path), frame->seen - 1);
}

std::size_t Cursor::depth() const {
    std::size_t depth = 0;
    for (const Frame* frame = asking_; frame != nullptr; frame = frame->parent) ++depth;
    return depth;
}

}  // namespace coppice::detail
