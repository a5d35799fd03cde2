// The exact set of sums that a step and k more can add, over walks that avoid what they remember.
#pragma once

#include <coppice/kernels/quento/paths.hpp>

#include <span>

namespace coppice::quento {

// What a walk keeps off in its next step.
enum class Memory { last_operator, last_operator_and_digit };

class SumTable {
public:
    SumTable(const Board& board, Memory memory);

    bool can_gain(int step, int more, int gap) const {
        const unsigned bit = gap + 9 * (more + 1);
        return bit < 64U * words_ &&
               (sums_[set_of(step, more) * words_ + bit / 64] >> bit % 64 & 1);
    }
    int most_gain(int step, int more) const { return most_[set_of(step, more)]; }

private:
    int set_of(int step, int more) const { return more * states_ + state_of_[step]; }
    void fill(int more, int state, int gain, std::span<const std::uint16_t> successors);

    int words_;  // in one set, whose bit s + 9 (k + 1) stands for the sum s
    int states_ = 0;
    std::vector<std::uint16_t> state_of_;  // steps that leave the same memory share their sets
    std::vector<std::uint64_t> sums_;
    std::vector<int> most_;
};

template <Memory Remembered>
struct Sums : SumTable {
    explicit Sums(const Board& board) : SumTable(board, Remembered) {}
};

}  // namespace coppice::quento
