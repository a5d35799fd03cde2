#include <coppice/kernels/quento/sum_table.hpp>

#include <bit>

namespace coppice::quento {
namespace {

// Which of the four neighbours of its digit a step comes through, or 4 for a start.
int side_of(const Step& step) {
    if (step.via < 0) return 4;
    const int offset = step.via - step.to;
    return 2 * (offset > 0) + (offset == 1 || offset == -1);
}

}  // namespace

SumTable::SumTable(const Board& board, Memory memory) : words_(18 * board.numbers / 64 + 1) {
    const bool remembers_digit = memory == Memory::last_operator_and_digit;
    std::vector<const Step*> examples;
    std::array<std::array<int, 5>, max_digits> state_by_side{};  // plus one
    state_of_.reserve(board.steps.size());
    for (const Step& step : board.steps) {
        int& state = state_by_side[step.to / 2][side_of(step)];
        if (state == 0 || remembers_digit) {
            examples.push_back(&step);
            state = ++states_;
        }
        state_of_.push_back(state - 1);
    }

    // The states that may follow each state, in one list.
    std::vector<std::uint16_t> successors;
    std::vector<int> ends;
    for (const Step* step : examples) {
        for (int index = step->onward.begin; index < step->onward.end; ++index) {
            const Step& next = board.steps[index];
            if (next.via == step->via || (remembers_digit && next.to == step->from)) continue;
            successors.push_back(state_of_[index]);
        }
        ends.push_back(std::ssize(successors));
    }

    sums_.resize(board.numbers * states_ * words_);
    most_.resize(board.numbers * states_, -unbounded);
    for (int more = 0; more < board.numbers; ++more) {
        for (int state = 0, begin = 0; state < states_; begin = ends[state++]) {
            fill(more, state, examples[state]->gain,
                 std::span(successors).subspan(begin, ends[state] - begin));
        }
    }
}

// The union of the successors' sets, moved up by the gain and by the 9 that a level adds to each
// bit.
void SumTable::fill(int more, int state, int gain, std::span<const std::uint16_t> successors) {
    const int set = more * states_ + state;
    const int shift = gain + 9;
    const int words = 18 * (more + 1) / 64 + 1;
    std::uint64_t carry = 0;
    for (int word = 0; word < words; ++word) {
        std::uint64_t rest = 1;
        if (more > 0) {
            const std::uint64_t* level = &sums_[(more - 1) * states_ * words_ + word];
            rest = 0;
            for (const int next : successors) rest |= level[next * words_];
        }
        const std::uint64_t sums = rest << shift | carry;
        carry = rest >> 1 >> (63 - shift);
        sums_[set * words_ + word] = sums;
        if (sums != 0) most_[set] = 64 * word + 63 - std::countl_zero(sums) - 9 * (more + 1);
    }
}

}  // namespace coppice::quento
