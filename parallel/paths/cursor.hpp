// A recursion that knows its path: each `expand` on its stack counts its children. So it can name
// what is left at any moment, and go to any path by replaying it from the root.
//
// It runs on a stack of its own. So its depth has a known limit, and in place a pause is only a
// switch of stacks: the state stays where it is. This half is the same for every problem;
// typed_cursor.hpp has the other.
#pragma once

#include <coppice/parallel/core/fiber.hpp>
#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/patience.hpp>
#include <coppice/parallel/core/search.hpp>

namespace coppice::detail {

struct CursorTraits {
    bool can_throw_through_expand = true;
    bool has_incumbent = false;

    // If not, a pause unwinds the stack, and the path is replayed. `expand` then never changes
    // thread, and no other walk runs on its thread meanwhile.
    bool stays_paused = false;

    std::size_t stack_bytes = Fiber::usual_stack_bytes;
};

class Cursor : private Spot {
public:
    Cursor(Search& search, const CursorTraits& traits);
    virtual ~Cursor();

    // Searches the path, and leaves in it what is left. `resumes` says that this cursor last paused
    // on it; splits since then are taken into account.
    Walked walk(Path& path, bool resumes, Pacer& pacer);

    // Throws what the problem throws. Returns false if the walk was stopped, or met a hit.
    bool trace(Path path, Guide& guide);

    // After a walk: whether its path still holds anything, and whether the cursor waits there.
    bool has_rest() const { return has_rest_; }
    bool is_paused() const { return mode_ != Mode::idle; }

protected:
    // One call of `expand`.
    struct Frame {
        Frame* parent;
        std::uint64_t seen = 0;
        Level* level = nullptr;  // null if all its remaining children are to be searched
    };

    // A Frame under a goal that has an incumbent.
    struct ReadingFrame : Frame {
        std::uint64_t reads = 0;
        std::size_t first_reading = 0;  // in `readings_`; 0 until it adds one

        // Where its readings start, given where they end.
        std::size_t start(std::size_t end) const { return first_reading > 0 ? first_reading : end; }
    };

    enum class Action { skip, replay, peek, enter };

    // Acts on the root as `decide_root` says.
    virtual void walk_from_root() = 0;

    // After a throw, which left the changes to a state not undone.
    virtual void drop_state() {}

    // For the root; and for the child that a frame has just seen, if the frame has a level or the
    // fuel is spent. With a guide there is never any fuel.
    Action decide_root();
    Action decide(Frame& frame);
    Level* level_below(const Frame* parent) const;

    // These are for the ends of an `expand`. False from `may_go_deeper` means that it must not run.
    bool may_go_deeper();
    void leave(const Frame& frame);

    std::optional<ObjectiveCode> read_incumbent(ReadingFrame& frame,
                                                std::optional<ObjectiveCode> live) {
        if (frame.level != nullptr || live != readings_.back().value) [[unlikely]] {
            log_reading(frame, live);
        }
        ++frame.reads;
        return readings_.back().value;
    }

    void show_solution(std::uint64_t worth) { guide_->see_solution(*this, worth); }

    // At a hit or an error, after which the state is unlikely to be needed.
    void end_walk();

    // The packed path that holds only the child that the frame has just seen. A descent may improve
    // at every level, so under `best` it may return nothing yet, and pack it when the frame ends.
    std::string pack_child(const Frame* frame);

    // For the end of an `expand`, even by a throw.
    [[gnu::always_inline]] void close(const ReadingFrame& frame) noexcept {
        if (&frame == improvement_.parent) [[unlikely]] {
            pack_improvement();
        }
        if (frame.first_reading > 0) [[unlikely]] {
            readings_.resize(frame.first_reading);
        }
    }

    // A subclass calls this while its state still exists.
    void stop();

    // Of this walk so far.
    std::uint64_t nodes() const { return granted_ - (fuel_ > 0 ? fuel_ : 0); }

    // Counts nodes that another walker entered, and has the pacer hear of them before the next.
    void count_in(const Counts& counts);

    Fuel fuel_ = 0;
    Tally tally_;
    std::uintptr_t stack_floor_ = 0;
    std::size_t depth_ = 0;   // with a guide
    Pacer* pacer_ = nullptr;  // null with a guide
    std::uint64_t slices_ = 0;

    // Of all frames, from the root's on, and never empty. The incumbent seldom changes, so a frame
    // starts with the reading before its own, and adds one only when the value differs.
    std::vector<Reading> readings_;

private:
    enum class Mode { idle, walking, listing, unwinding };

    std::size_t depth() const override { return depth_; }
    Path rest() const override;

    void abandon_pause();
    void run();
    Action ask_guide(const Frame* frame);
    Pause pay_for_node();
    void pause(Frame& frame, Pause why);
    void skip_child(Frame& frame);
    void unwind(bool has_rest);
    void fail(std::exception_ptr error);
    void finish_listing();
    void log_reading(ReadingFrame& frame, std::optional<ObjectiveCode> live);
    std::vector<Reading> readings_between(std::size_t first, std::size_t end) const;
    Path path_of(const Frame* frame, std::size_t end_of_readings) const;
    void pack_improvement() noexcept;

    const CursorTraits traits_;
    const bool packs_at_once_;
    Fiber fiber_;
    Mode mode_ = Mode::idle;
    bool has_rest_ = false;

    // For the length of a walk.
    Path* path_ = nullptr;
    Guide* guide_ = nullptr;
    const Frame* meeting_ = nullptr;  // the parent of the node that the guide is asked about
    std::uint64_t granted_ = 0;
    bool is_replaying_ = false;
    std::uint64_t skips_ = 0;
    std::size_t first_listed_reading_ = 0;

    // The best solution, while it is not yet packed.
    struct Improvement {
        const Frame* parent = nullptr;
        std::uint64_t child = 0;
        std::size_t end_of_readings = 0;
    } improvement_;

    // While it unwinds, each `expand` runs to its end and undoes its changes, so the state is the
    // root's again. If that takes too long, the state is given up.
    Patience patience_;
};

}  // namespace coppice::detail
