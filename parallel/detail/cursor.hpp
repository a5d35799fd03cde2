// One state of an in-place problem, and the recursion that moves it through the tree.
//
// The recursion runs on a stack of its own. So its depth has a known limit, and a pause is only a
// switch of stacks: the state stays where it is, and nothing is unwound or copied to share work.
// This half is the same for every problem; in_place_form.hpp has the other.
#pragma once

#include <coppice/parallel/detail/path.hpp>
#include <coppice/parallel/detail/patience.hpp>
#include <coppice/parallel/detail/task.hpp>

#include <exception>
#include <functional>

namespace coppice::detail {

class Fiber;

// What a task has found and has left to spend, which it lends to each cursor that walks for it.
struct Tally {
    Fuel fuel = 0;
    std::uint64_t solutions = 0;
    std::uint64_t solution_nodes = 0;  // not kept in a count
    std::function<void()> publish_hit;
};

class Cursor {
public:
    explicit Cursor(bool can_throw_through_expand);
    virtual ~Cursor();

    // Searches the path, and leaves in it what is left. `resumes` says that this cursor last paused
    // on it; splits since then are taken into account. After an error, `has_rest` says whether the
    // path still holds anything.
    Step walk(Path& path, bool resumes, Pacer& pacer, Tally& tally);
    bool has_rest() const { return step_ == Step::paused; }
    bool is_paused() const { return mode_ != Mode::idle; }

    // The depth of the node for which the pacer is being asked for fuel.
    std::size_t depth() const;

    // In a walk that gets its fuel node by node: how far the node whose code is running lies below
    // the path, or the root.
    std::size_t running_depth() const { return depth_; }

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
        std::size_t first_reading = 0;  // in `readings_`
    };

    enum class Action { skip, enter, replay };

    // With no level it enters the root, and otherwise only expands it.
    virtual void walk_from_root(Level* level) = 0;
    virtual void drop_state() = 0;
    virtual std::uint64_t& solutions() = 0;
    virtual std::function<void()> take_hit() = 0;

    // For the child that the frame has just seen, when it has a level or the fuel is spent.
    Action decide(Frame& frame);

    // These are for the ends of an `expand`. False from `may_go_deeper` means that it must not run.
    bool may_go_deeper();
    void leave(const Frame& frame);

    std::optional<std::int64_t> read_incumbent(ReadingFrame& frame,
                                               std::optional<std::int64_t> live) {
        if (frame.level != nullptr || live != readings_.back().value) [[unlikely]] {
            log_reading(frame, live);
        }
        ++frame.reads;
        return readings_.back().value;
    }
    void hit();

    // The path that holds only the child that the frame has just seen.
    Path path_to_child(const Frame* frame) const;

    // A subclass calls this while its state still exists.
    void stop();

    Fuel fuel_ = 0;
    std::size_t depth_ = 0;
    std::uint64_t solution_nodes_ = 0;
    std::uintptr_t stack_floor_ = 0;
    bool has_incumbent_ = false;

    // Of all frames, from the root's on, and never empty. The incumbent seldom changes, so a frame
    // starts with the reading before its own, and adds one only when the value differs.
    std::vector<Reading> readings_;

private:
    enum class Mode { idle, walking, listing, unwinding };

    void run();
    bool pay_for_node(Frame* frame);
    void pause(Frame& frame);
    void skip_child(Frame& frame);
    void skip_while_unwinding();
    void unwind(Step step);
    void fail(std::exception_ptr error);
    void finish_listing();
    void log_reading(const ReadingFrame& frame, std::optional<std::int64_t> live);
    std::vector<Reading> readings_between(std::size_t first, std::size_t end) const;
    Path path_of(const Frame* frame) const;

    const bool can_throw_through_expand_;
    std::unique_ptr<Fiber> fiber_;
    Mode mode_ = Mode::idle;
    Step step_ = Step::exhausted;
    std::exception_ptr error_;

    // For the length of a walk.
    Path* path_ = nullptr;
    Pacer* pacer_ = nullptr;
    const Frame* asking_ = nullptr;
    Fuel unspent_ = 0;
    bool is_replaying_ = false;
    std::size_t first_listed_reading_ = 0;

    // See `skip_while_unwinding`.
    std::uint64_t skips_ = 0;
    std::uint64_t free_skips_ = 0;
    Patience patience_;
};

}  // namespace coppice::detail
