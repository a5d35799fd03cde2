// Digits run from 1 to 9 and targets are positive, as the judge's are.
#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace coppice::quento {
namespace {

Instance random_board(const Parameters& parameters, Random& random) {
    Instance board{.rows = parameters.integer("rows"),
                   .columns = parameters.integer("columns"),
                   .numbers = parameters.integer("numbers")};
    for (int row = 0; row < board.rows; ++row) {
        for (int column = 0; column < board.columns; ++column) {
            const std::string_view symbols = (row + column) % 2 == 0 ? "123456789" : "+-";
            board.cells += symbols[random.between(0, std::ssize(symbols) - 1)];
        }
    }
    return board;
}

// A random path through every cell, with no search: start with a snake, and again and again join
// one end to a neighbour and turn round the loop that this makes ("backbiting").
std::vector<int> random_tour(int rows, int columns, Random& random) {
    std::vector<int> tour;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < columns; ++i) {
            tour.push_back(row * columns + (row % 2 == 0 ? i : columns - 1 - i));
        }
    }
    for (int moves = 20 * (rows * columns - 1); moves > 0; --moves) {
        if (random.chance(0.5)) std::ranges::reverse(tour);
        const std::vector<int> around = detail::neighbours_of(tour.front(), rows, columns);
        const int bitten = around[random.between(0, std::ssize(around) - 1)];
        std::reverse(tour.begin(), std::ranges::find(tour, bitten));
    }
    return tour;
}

int total_of_random_path(const Instance& board, Random& random) {
    const std::vector<int> tour = random_tour(board.rows, board.columns, random);
    const int length = 2 * board.numbers - 1;
    const int first_digit = board.cells[tour[0]] < '0' ? 1 : 0;
    const int start =
        first_digit + 2 * random.between(0, (std::ssize(tour) - first_digit - length) / 2);
    int total = board.cells[tour[start]] - '0';
    for (int i = start + 2; i < start + length; i += 2) {
        total += (board.cells[tour[i - 1]] == '+' ? 1 : -1) * (board.cells[tour[i]] - '0');
    }
    return total;
}

Instance planted(const Parameters& parameters, Random& random) {
    while (true) {
        Instance board = random_board(parameters, random);
        board.target = total_of_random_path(board, random);
        if (board.target > 0) return board;
    }
}

Instance random_target(const Parameters& parameters, Random& random) {
    Instance board = random_board(parameters, random);
    board.target = random.between(1, 9 * board.numbers);
    return board;
}

std::int64_t best_total(const Instance& board) {
    Registry registry;
    add_puzzle(registry);
    const detail::Kernel& quento = kernels_of(registry).front();
    const detail::Instance instance = board;
    const auto solver = default_strategy(quento, Goal::best).prepare(instance, Goal::best, {});
    detail::run(solver->search(), {.engine = Engine::sequential});
    return solver->search().findings.objective().value();
}

Instance just_too_big(const Parameters& parameters, Random& random) {
    while (true) {
        Instance board = random_board(parameters, random);
        board.target = best_total(board) + 1;
        if (board.target > 0) return board;
    }
}

void require_room(const Parameters& parameters) {
    const int digits = (detail::grid_cells(parameters, max_cells) + 1) / 2;
    detail::require_at_most(parameters, "numbers", digits, "the board's digits");
}

// Finding the best total takes very long for a path that is long and covers much of the board.
void require_quick_best(const Parameters& parameters) {
    require_room(parameters);
    const int most = std::max(13, detail::grid_cells(parameters, max_cells) / 6);
    detail::require_at_most(parameters, "numbers", most, "this family must find the best total");
}

Settings size(int rows, int columns, int numbers) {
    return {{"rows", std::to_string(rows)},
            {"columns", std::to_string(columns)},
            {"numbers", std::to_string(numbers)}};
}

FamilySpec<Instance> family(std::string name, std::string summary,
                            Instance (*generate)(const Parameters&, Random&),
                            std::optional<bool> solvable,
                            void (*validate)(const Parameters&) = require_room) {
    return {.name = std::move(name),
            .summary = std::move(summary),
            .parameters = {IntegerParameter{"rows", 3, 1, max_cells, "rows of the board"},
                           IntegerParameter{"columns", 3, 1, max_cells, "columns of the board"},
                           IntegerParameter{"numbers", 3, 1, max_cells / 2, "digits in a path"}},
            .generate = generate,
            .validate = validate,
            .solvable = solvable,
            .small_sizes =
                std::vector<Settings>{size(1, 1, 1), size(2, 2, 2), size(3, 3, 3), size(3, 3, 5),
                                      size(4, 5, 6), size(8, 16, 3), size(1, 128, 20)}};
}

bool judge_allows(const Instance& board) {
    return board.rows == 3 && board.columns == 3 && board.numbers >= 2 && board.numbers <= 5 &&
           board.target > 0 && board.cells.find('0') == std::string::npos;
}

// Adds to `paths` one for the total of each path that goes on from this cell.
void count_paths(Instance board, int cell, int total, int sign, std::map<int, int>& paths) {
    const char symbol = std::exchange(board.cells[cell], ' ');
    if (symbol == ' ') return;
    if (symbol == '+' || symbol == '-') {
        sign = symbol == '+' ? 1 : -1;
    } else {
        total += sign * (symbol - '0');
        if (--board.numbers == 0) {
            ++paths[total];
            return;
        }
    }
    for (const int next : detail::neighbours_of(cell, board.rows, board.columns)) {
        count_paths(board, next, total, sign, paths);
    }
}

// A target with many paths would not expose a program that misses some. These targets have few
// paths, or are just out of reach.
std::vector<int> telling_targets(const Instance& board, Random& random) {
    std::map<int, int> paths;
    for (int cell = 0; cell < 9; cell += 2) count_paths(board, cell, 0, 1, paths);
    const int most = std::max(paths.rbegin()->first, 1);
    std::vector<int> reached;
    std::vector<int> missed = {most + 1};
    for (int total = 1; total <= most; ++total) {
        (paths.contains(total) ? reached : missed).push_back(total);
    }
    if (reached.empty()) return {1};
    const auto rarest = [&](std::span<const int> totals) {
        return std::ranges::min(totals, {}, [&](int total) { return paths.at(total); });
    };
    const int low = rarest(std::span(reached).first((reached.size() + 2) / 3));
    random.shuffle(reached);
    random.shuffle(missed);
    return {low, rarest(reached), missed.front(), 1, most, most + 1};
}

std::vector<Instance> judge_tests(Random& random) {
    std::vector<Instance> boards = {{3, 3, 45, 5, "9+9+9+9+9"},
                                    {3, 3, 2, 2, "1+1+1+1+1"},
                                    {3, 3, 1, 2, "9-9-9-9-9"},
                                    {3, 3, 5, 5, "1-1-1-1-9"}};
    for (int numbers = 2; numbers <= 5; ++numbers) {
        // Each board takes so many of its targets, the most telling first.
        for (const std::size_t wanted : {6, 3, 2, 1, 1}) {
            const Instance board = random_board(Parameters(size(3, 3, numbers)), random);
            std::vector<int> targets = telling_targets(board, random);
            targets.resize(std::min(wanted, targets.size()));
            for (const int target : targets) boards.emplace_back(board).target = target;
        }
    }
    return boards;
}

// A failure often rests on one path, so the target also moves as that path's total may.
std::vector<Instance> simpler(const Instance& board) {
    std::vector<Instance> boards = detail::cropped(board);
    const auto add = [&](Instance changed, int step) {
        for (const int move : {0, -step, step}) {
            const bool can_move = board.target > step && board.target <= 9 * max_numbers;
            if (move != 0 && !can_move) continue;
            changed.target = board.target + move;
            boards.push_back(changed);
        }
    };
    for (int digit = 1; board.numbers > 1 && digit <= 9; ++digit) {
        add({board.rows, board.columns, 0, board.numbers - 1, board.cells}, digit);
    }
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
        const char symbol = board.cells[cell];
        Instance changed = board;
        for (const char lower : {'1', static_cast<char>(symbol - 1)}) {
            changed.cells[cell] = lower;
            if (symbol > '1') add(changed, symbol - lower);
        }
        if (symbol == '-') boards.emplace_back(board).cells[cell] = '+';
    }
    if (board.target > 1) boards.emplace_back(board).target = 1;
    return boards;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler).judge({.allows = judge_allows, .tests = judge_tests});
    puzzle.family(family("planted", "The target is the total of a random path", planted, true));
    puzzle.family(
        family("random", "A random target; may have no solution", random_target, std::nullopt));
    puzzle.family(family("just-too-big", "One more than the best total: unsolvable, and hard",
                         just_too_big, false, require_quick_best));
}

}  // namespace coppice::quento
