// The cases of `complement`, with a line's last two cells filled in one step: a value for the one
// leaves just one for the other. A node is dropped if another line with two blanks has no pair left
// to finish it, since unused values only dwindle.
//
// It is written for the vector walker. A node holds no cells, but only 32-bit words, and all that
// differs from step to step is in one of them.
#include <coppice/kernels/magic_star/cases.hpp>

namespace coppice::magic_star {
namespace {

using Word = std::uint32_t;

// What a step does, by the blanks of its line. Each field but `kind` and `next` names a line.
struct Move {
    enum Kind : Word { end, last_cell, last_pair, any_value };

    Word bits;

    static Move of(Kind kind, Word line, Word watched, Word crossed, Word second, Word next) {
        return {line | watched << 4 | crossed << 8 | second << 12 | kind << 16 | next << 18};
    }

    Word line() const { return bits & 15; }
    Word watched() const { return bits >> 4 & 15; }  // it can be finished in the same way
    Word crossed() const { return bits >> 8 & 15; }  // the cell's other line
    Word second() const { return bits >> 12 & 15; }  // its partner's other line, or else `line`
    Word kind() const { return bits >> 16 & 3; }
    int next() const { return bits >> 18; }
};

// What each line lacks of its sum, in a byte.
template <int Words>
struct Lacks {
    static constexpr int bias = 128;  // so that a line with too much borrows from no other

    std::array<Word, Words> words;

    int of(Word line) const {
        Word word = 0;
        for (Word i = 0; i < Words; ++i) word |= words[i] & -Word{line / 4 == i};
        return static_cast<int>(word >> line % 4 * 8 & 255) - bias;
    }
    void add(Word line, Word value) {
        for (Word i = 0; i < Words; ++i) words[i] -= value << line % 4 * 8 & -Word{line / 4 == i};
    }
};

// The blanks of a case, while its moves are planned.
class Blanks {
public:
    explicit Blanks(const Instance& star) : lines_(lines_of(star)), on_line_(lines_.size()) {
        for (Word line = 0; line < lines_.size(); ++line) {
            for (const int cell : lines_[line]) {
                on_line_[line] |= Word{1} << cell;
                through_[cell] = {line, through_[cell][0]};
                if (star.clues[cell] == 0) cells_ |= Word{1} << cell;
            }
        }
    }

    bool is_empty() const { return cells_ == 0; }
    int count_on(Word line) const { return std::popcount(on_line_[line] & cells_); }

    // Returns the cell's two lines.
    std::array<Word, 2> fill(int cell) {
        cells_ &= ~(Word{1} << cell);
        return through_[cell];
    }

    // Goes on with the line that has the fewest.
    Move plan_move(Word next) {
        Word line = 0;
        for (Word other = 1; other < lines_.size(); ++other) {
            if (count_on(line) == 0 || (count_on(other) > 0 && count_on(other) < count_on(line))) {
                line = other;
            }
        }
        const int blanks = count_on(line);
        Word watched = line;
        for (Word other = 0; other < lines_.size(); ++other) {
            if (blanks == 2 && other != line && count_on(other) == 2) watched = other;
        }
        const Word crossed = fill_on(line);
        if (blanks > 2) return Move::of(Move::any_value, line, line, crossed, line, next);
        if (blanks == 2)
            return Move::of(Move::last_pair, line, watched, crossed, fill_on(line), next);
        if (count_on(crossed) == 0) watched = crossed;
        return Move::of(Move::last_cell, line, watched, crossed, line, next);
    }

private:
    // Fills the line's first blank, and returns that cell's other line.
    Word fill_on(Word line) {
        const auto [one, other] = fill(std::countr_zero(on_line_[line] & cells_));
        return one == line ? other : one;
    }

    std::vector<Line> lines_;
    std::vector<Word> on_line_;
    std::array<std::array<Word, 2>, 2 * max_points> through_{};
    Word cells_ = 0;
};

template <int Words>
class Pairs {
public:
    struct Node {
        Lacks<Words> lacks;
        Word unused;    // bit v - 1 stands for the value v
        Word reversed;  // and here bit 32 - v
        Move move;      // in a solution, its bits are the case's weight
    };
    static constexpr bool node_is_bytes = true;

    explicit Pairs(const std::vector<Case>& cases) {
        for (const Case& one : cases) add_case(one);
    }

    Node root() const { return {.move = Move::of(Move::any_value, 0, 0, 0, 0, 0)}; }
    void expand_root(auto&& visit) const {
        for (const Node& start : starts_) visit(start);
    }

    bool is_solution(const Node& node) const { return node.move.kind() == Move::end; }
    Word weight(const Node& node) const { return node.move.bits; }

    Word choices(const Node& node) const {
        const int sum = node.lacks.of(node.move.line());
        const int watched_sum = node.lacks.of(node.move.watched());
        const Word pairs = in_pairs(node, sum) & -Word{in_pairs(node, watched_sum) != 0};
        const Word last = Word((sum == watched_sum) & (Word(sum - 1) < 32)) << ((sum - 1) & 31);
        const Word kind = node.move.kind();
        return node.unused &
               ((pairs & -Word{kind == Move::last_pair}) | (last & -Word{kind == Move::last_cell}) |
                -Word{kind == Move::any_value});
    }

    Node child(const Node& node, Word bit) const {
        const Move move = node.move;
        const Word value = value_of(bit);
        const Word partner = node.lacks.of(move.line()) - value;
        Node next = node;
        use(next, value, move.crossed());
        use(next, move.kind() == Move::last_pair ? partner : value, move.second());
        next.move = {moves_[move.next()]};
        return next;
    }

private:
    // AVX2 cannot count trailing zeros, but it can convert to floating point.
    static Word value_of(Word bit) {
        return (std::bit_cast<Word>(static_cast<float>(static_cast<int>(bit))) >> 23 & 255) - 126;
    }

    // The unused values v for which sum - v is another.
    static Word in_pairs(const Node& node, int any_sum) {
        const int sum = std::min(std::max(any_sum, 2), 64);
        const Word partners = node.reversed >> std::max(33 - sum, 0) << std::max(sum - 33, 0);
        return node.unused & partners & ~(Word(~sum & 1) << (sum / 2 - 1));
    }

    static void use(Node& node, Word value, Word line) {
        node.lacks.add(line, value);
        node.unused &= ~(Word{1} << (value - 1));
        node.reversed &= ~(Word{1} << (32 - value));
    }

    static Node with(Node node, int value, std::array<Word, 2> lines) {
        for (const Word line : lines) use(node, value, line);
        return node;
    }

    void add_case(const Case& one) {
        const int cells = std::ssize(one.star.clues);
        Node start{.unused = ~Word{0} >> (32 - cells), .reversed = ~Word{0} << (32 - cells)};
        start.lacks.words.fill(0x01010101U * (Lacks<Words>::bias + 2 * cells + 2));
        Blanks blanks(one.star);
        for (int cell = 0; cell < cells; ++cell) {
            const int clue = one.star.clues[cell];
            if (clue != 0) start = with(start, clue, blanks.fill(cell));
        }
        std::vector<Node> starts{start};
        if (one.first_two_ascend) {
            starts = ascending(start, blanks.fill(one.order[0]), blanks.fill(one.order[1]));
        }
        // No move would judge a line that is already full.
        for (int line = 0; line < cells / 2; ++line) {
            if (blanks.count_on(line) > 0) continue;
            std::erase_if(starts, [&](const Node& node) { return node.lacks.of(line) != 0; });
        }

        const std::size_t first = moves_.size();
        while (!blanks.is_empty()) moves_.push_back(blanks.plan_move(moves_.size() + 1).bits);
        moves_.push_back(one.weight);
        for (const Node& node : starts) starts_.emplace_back(node).move = {moves_[first]};
    }

    static std::vector<Node> ascending(const Node& start, std::array<Word, 2> first,
                                       std::array<Word, 2> second) {
        std::vector<Node> nodes;
        for (Word low = start.unused; low != 0; low &= low - 1) {
            const Node half = with(start, value_of(low & -low), first);
            for (Word high = low & (low - 1); high != 0; high &= high - 1) {
                nodes.push_back(with(half, value_of(high & -high), second));
            }
        }
        return nodes;
    }

    std::vector<Word> moves_;  // case after case
    std::vector<Node> starts_;
};

std::vector<Case> cases_of(const Instance& star) {
    if (has_no_clue(star)) return classes_of_pairs(star);
    return {case_across_axis(star).value_or(Case{.star = star, .weight = 1})};
}

SearchTree pairs_tree(const Instance& star, const SearchRequest& request) {
    const bool has_twelve_lines_at_most = star.clues.size() <= 24;
    return has_twelve_lines_at_most ? request.tree<Pairs<3>>(cases_of(star))
                                    : request.tree<Pairs<4>>(cases_of(star));
}

}  // namespace

void add_pairs(Puzzle<Instance>& puzzle) {
    puzzle.strategy("pairs", "Fill a line's last two cells at once, and look one line ahead",
                    {Goal::count}, pairs_tree);
}

}  // namespace coppice::magic_star
