// A user's program whose strategies go wrong in every way that the harness must survive or catch.
#include <coppice/cli/run_cli.hpp>
#include <coppice/kernels/princesses/instance.hpp>
#include <coppice/kernels/queens/instance.hpp>
#include <coppice/kernels/sign_matrix/instance.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <locale>
#include <numeric>
#include <stdexcept>
#include <thread>

namespace {

using coppice::Goal;
using coppice::Solution;

enum class Vice { none, chatter, hang, abort, exit, throw_up, hog, miscount, drift, crawl, spin };

struct Word {
    int bits = 0;
};

void indulge(Vice vice) {
    static std::vector<std::string> hoard;
    if (vice == Vice::chatter) std::puts("a strategy that talks");
    if (vice == Vice::abort) std::abort();
    if (vice == Vice::exit) std::_Exit(0);
    if (vice == Vice::throw_up) throw std::runtime_error("out of ideas");
    if (vice == Vice::crawl) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    for (const std::clock_t start = std::clock(); vice == Vice::spin;) {
        if (std::clock() - start > CLOCKS_PER_SEC / 50) break;
    }
    while (vice == Vice::hang || vice == Vice::hog) {
        if (vice == Vice::hog && hoard.size() < 100) hoard.emplace_back(8 << 20, 'x');
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

// Counts the words of so many bits.
template <Vice vice>
struct Words {
    using Node = int;
    Word word;

    Node root() const {
        static int searches = 0;
        return vice == Vice::miscount || (vice == Vice::drift && ++searches > 1) ? 1 : 0;
    }
    bool is_solution(Node bits) const { return bits >= word.bits; }
    void expand(Node bits, auto&& child) const {
        indulge(vice);
        for (int bit = 0; bit < 2; ++bit) child(bits + 1);
    }
};

// The three unsound strategies grow a list of integers, and differ in what may come next.
template <class Instance, int length_of(const Instance&),
          Solution next_of(const Instance&, const Solution&)>
struct Lists {
    using Node = Solution;
    Instance instance;

    Node root() const { return {}; }
    bool is_solution(const Node& list) const { return std::ssize(list) == length_of(instance); }
    Solution solution(const Node& list) const { return list; }
    void expand(Node list, auto&& child) const {
        for (const int value : next_of(instance, list)) {
            list.push_back(value);
            child(list);
            list.pop_back();
        }
    }
};

using Board = coppice::queens::Instance;
int rows_of(const Board& board) { return board.n; }

// Unsound from 5 queens up, where a solution first uses a corner.
Solution columns_but_no_corner(const Board& board, const Solution& above) {
    const int row = static_cast<int>(above.size());
    Solution columns;
    for (int column = row == 0 && board.n > 1 ? 1 : 0; column < board.n; ++column) {
        bool fits = std::ranges::none_of(board.placed, [&](const auto& queen) {
            return queen.row == row && queen.column != column;
        });
        for (int r = 0; r < row; ++r) {
            fits = fits && above[r] != column && std::abs(above[r] - column) != row - r;
        }
        if (fits) columns.push_back(column);
    }
    return columns;
}

using Grid = coppice::princesses::Instance;
int size_of(const Grid& grid) { return grid.size; }

// Unsound: a set is reached once for each order in which it can be grown.
Solution any_neighbour(const Grid& grid, const Solution& chosen) {
    Solution cells;
    for (int cell = 0; cell < std::ssize(grid.cells); ++cell) {
        int s_count = grid.cells[cell] == 'S' ? 1 : 0;
        bool touches = chosen.empty();
        for (const int other : chosen) {
            s_count += grid.cells[other] == 'S' ? 1 : 0;
            touches = touches || std::abs(other / grid.columns - cell / grid.columns) +
                                         std::abs(other % grid.columns - cell % grid.columns) ==
                                     1;
        }
        const bool in_reach = s_count + grid.size - std::ssize(chosen) - 1 >= grid.quota;
        if (touches && in_reach && std::ranges::count(chosen, cell) == 0) cells.push_back(cell);
    }
    return cells;
}

using Matrix = coppice::sign_matrix::Instance;
int order_of(const Matrix& matrix) { return static_cast<int>(matrix.signs.size()); }

// Unsound: a zero on the diagonal is taken without a look at the sums that end there.
Solution values_trusting_zero(const Matrix& matrix, const Solution& before) {
    const std::size_t j = before.size();
    if (matrix.signs[j][j] == 0) return {0};
    Solution values;
    for (int magnitude = 1; magnitude <= matrix.range; ++magnitude) {
        const int value = magnitude * matrix.signs[j][j];
        bool fits = true;
        for (std::size_t i = 0; i < j; ++i) {
            const int sum = std::accumulate(before.begin() + i, before.end(), value);
            fits = fits && std::clamp(sum, -1, 1) == matrix.signs[i][j];
        }
        if (fits) values.push_back(value);
    }
    return values;
}

// Its vice shows only from three bits up.
template <Vice vice>
struct LongWords : Words<Vice::none> {
    explicit LongWords(Word given) : Words{given} {
        if (given.bits >= 3) indulge(vice);
    }
};

// Its solutions are the numbers below `bits`, but for the last `lost` of them.
template <int lost>
struct Numbers {
    using Node = int;
    Word word;

    Node root() const { return -1; }
    bool is_solution(Node number) const { return number >= 0; }
    int objective(Node number) const { return number; }
    Solution solution(Node number) const { return {number}; }
    void expand(Node /*root*/, auto&& child) const {
        for (int number = 0; number < word.bits - lost; ++number) child(number);
    }
};

enum class Slip { none, undo, order, sharing };

// In place: the lists of different numbers below `bits` that add up to `bits`.
template <Slip slip>
struct Sums {
    static constexpr bool in_place = true;
    struct Node {
        unsigned used = 0;
        int sum = 0;
        int visits = 0;
    };
    Word word;
    mutable Node shared = {};

    Node root() const { return {}; }
    bool is_solution(const Node& own) const {
        return (slip == Slip::sharing ? shared : own).sum == word.bits;
    }
    int objective(const Node& own) const { return static_cast<int>(own.used); }
    Solution solution(const Node& own) const { return {objective(own)}; }
    void expand(Node& own, auto&& child) const {
        Node& state = slip == Slip::sharing ? shared : own;
        const int first = slip == Slip::order ? state.visits++ : 0;
        for (int i = 0; i < word.bits; ++i) {
            const int number = (first + i) % word.bits;
            if ((state.used >> number & 1) != 0 || state.sum + number > word.bits) continue;
            state.used |= 1U << number;
            state.sum += number;
            child(own);
            state.sum -= number;
            if (slip != Slip::undo || number != 2) state.used ^= 1U << number;
        }
    }
};

// A puzzle for each way in which `check` must find the culprit.
coppice::Registry suspects() {
    coppice::Registry registry;
    const auto add = [&](const char* name, Goal goal) {
        return registry.add<Word>(name, "", goal)
            .family("length", {{"bits", 6, 2, 9}}, [](const auto& given, coppice::Random&) {
                return Word{given.integer("bits")};
            });
    };
    const auto words = [&](const char* name) {
        return add(name, Goal::count).strategy<Words<Vice::none>>("plain", "");
    };
    words("aborts").strategy<LongWords<Vice::abort>>("culprit", "");
    words("exits").strategy<LongWords<Vice::exit>>("culprit", "");
    words("throws").strategy<LongWords<Vice::throw_up>>("culprit", "");
    words("hangs").strategy<LongWords<Vice::hang>>("culprit", "");
    words("miscounts").strategy<Words<Vice::miscount>>("culprit", "");
    add("bad-baseline", Goal::count)
        .strategy<Numbers<1>>("culprit", "")
        .strategy<Numbers<0>>("sound", "")
        .verifier([](const Word& word, const Solution& one) { return one.at(0) < word.bits; });
    add("bad-optimum", Goal::best)
        .strategy<Numbers<1>>("culprit", "", {Goal::best})
        .strategy<Numbers<0>>("sound", "", {Goal::best})
        .verifier([](const Word& word, const Solution& one) { return one.at(0) < word.bits; })
        .objective([](const Word& /*word*/, const Solution& one) { return one.at(0); });
    add("undoes", Goal::best).strategy<Sums<Slip::none>>("sound", "", {Goal::best, Goal::first});
    add("forgets", Goal::best).strategy<Sums<Slip::undo>>("culprit", "", {Goal::best});
    add("reorders", Goal::count).strategy<Sums<Slip::order>>("culprit", "", {Goal::count});
    add("shares", Goal::count).strategy<Sums<Slip::sharing>>("culprit", "", {Goal::count});
    words("talks").strategy<Words<Vice::chatter>>("sound", "");
    return registry;
}

// As in German: 1.234,5
struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

}  // namespace

int main(int argc, char** argv) {
    if (std::getenv("ROGUE_WRITES_COMMAS")) std::locale::global({std::locale(), new Commas});
    if (std::getenv("ROGUE_HAS_SUSPECTS")) return coppice::run_cli(argc, argv, suspects());
    coppice::Registry registry = coppice::built_in_registry();
    registry.add<Word>("words", "Count the words of so many bits", Goal::count)
        .strategy<Words<Vice::none>>("plain", "")
        .strategy<Words<Vice::chatter>>("chatter", "")
        .strategy<Words<Vice::hang>>("hang", "")
        .strategy<Words<Vice::abort>>("abort", "")
        .strategy<Words<Vice::exit>>("exit", "")
        .strategy<Words<Vice::throw_up>>("throw", "")
        .strategy<Words<Vice::hog>>("hog", "")
        .strategy<Words<Vice::miscount>>("miscount", "")
        .strategy<Words<Vice::drift>>("drift", "")
        .strategy<Words<Vice::crawl>>("crawl", "")
        .strategy<Words<Vice::spin>>("spin", "")
        .strategy<Words<Vice::none>>("it's `a` <b>_한글", "")
        .family("length", {{"bits", 6, 1, 60}},
                [](const auto& given, coppice::Random&) { return Word{given.integer("bits")}; });
    registry.extend<Board>("queens").strategy<Lists<Board, rows_of, columns_but_no_corner>>(
        "no-corner", "");
    registry.extend<Grid>("princesses")
        .strategy<Lists<Grid, size_of, any_neighbour>>("any-order", "", {Goal::count});
    registry.extend<Matrix>("sign-matrix")
        .strategy<Lists<Matrix, order_of, values_trusting_zero>>("trust-zero", "");
    return coppice::run_cli(argc, argv, registry);
}
