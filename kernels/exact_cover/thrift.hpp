// A look-up in the table of merged states costs as much as many small nodes. So each level of
// branches pays for its look-ups from a credit, which hits and large subtrees refill. A look-up
// that is left out changes no answer.
#pragma once

#include <cstdint>
#include <vector>

namespace coppice::exact_cover {

class Thrift {
public:
    // One that is not `thrifty` never runs out of credit.
    Thrift(std::size_t levels, bool thrifty)
        : credits_(levels + 1, thrifty ? 32 * miss : INT64_MAX / 2) {}

    // Of the node that is being searched.
    bool wants_look_up() const { return wants_look_up_; }

    void note_expansion() { ++expansions_; }

    // Equal states make the same forced moves, so it is enough to merge them where they branch.
    [[gnu::always_inline]] void search(bool branches, auto&& child) {
        std::int64_t& credit = credits_[level_];
        const bool looks_up = wants_look_up_ = credit > 0 && branches;
        const std::int64_t before = expansions_;
        const std::size_t step =
            branches ? 1 : 0;  // arithmetic, since a jump would be mispredicted
        level_ += step;
        child();
        level_ -= step;
        credit += (expansions_ - before) * static_cast<std::int64_t>(step);
        if (looks_up) credit += expansions_ == before ? 3 * miss : -miss;
    }

private:
    // Credits are in expansions. A level goes on looking up while one in four is a hit.
    static constexpr std::int64_t miss = 512;

    std::vector<std::int64_t> credits_;
    std::size_t level_ = 0;
    std::int64_t expansions_ = 0;
    bool wants_look_up_ = false;
};

}  // namespace coppice::exact_cover
