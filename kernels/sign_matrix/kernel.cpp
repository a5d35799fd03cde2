// The sign matrix kernel: its text format, its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/answer.hpp>

#include <fmt/format.h>

namespace coppice::sign_matrix {
namespace {

using detail::Reader;

constexpr int max_cases = 10'000;
constexpr std::string_view sign_characters = "-0+";

// Signs may be split over lines, as a triangle or wrapped. Either way no line is longer than the
// one before; a triangle that grows is in some other order, and would be misread.
std::string read_signs(Reader& reader, std::size_t count) {
    std::string signs;
    for (std::size_t room = count; signs.size() < count;) {
        reader.wrap();
        std::size_t length = 0;
        do {
            if (length++ == room) reader.expected("a line no longer than the line of signs before");
            signs += reader.symbol(
                fmt::format("sign {} of {} (+, - or 0)", signs.size() + 1, count), sign_characters);
        } while (reader.peek() != '\n' && signs.size() < count);
        room = length;
    }
    reader.end_line(fmt::format("{} signs", count));
    return signs;
}

Instance read_case(Reader& reader, int range) {
    const int n = reader.integer("the length n", 1, max_n);
    const std::string signs = read_signs(reader, n * (n + 1) / 2);
    Instance matrix{range, std::vector(n, std::vector(n, 0))};
    auto next = signs.begin();
    for (int i = 0; i < n; ++i) {
        for (int j = i; j < n; ++j) {
            matrix.signs[i][j] = static_cast<int>(sign_characters.find(*next++)) - 1;
        }
    }
    return matrix;
}

// A count of cases is followed by a length, and a length by a sign. No sign is a digit above 0.
bool starts_with_count(Reader reader) {
    reader.word();
    reader.wrap();
    return reader.peek() >= '1' && reader.peek() <= '9';
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    Reader reader(text, source);
    reader.read_settings({"range"});
    const int range = reader.setting("range", 1, max_range, Instance().range);
    const int count =
        starts_with_count(reader) ? reader.integer("the number of cases", 1, max_cases) : 1;
    std::vector<Instance> cases;
    while (std::ssize(cases) < count) {
        reader.wrap();
        cases.push_back(read_case(reader, range));
    }
    reader.finish("the last sign");
    return cases;
}

std::string write(const Instance& matrix) {
    const int n = std::ssize(matrix.signs);
    std::string signs;
    for (int i = 0; i < n; ++i) {
        for (int j = i; j < n; ++j) signs += sign_characters[matrix.signs[i][j] + 1];
    }
    if (matrix.range == Instance().range) return fmt::format("{}\n{}\n", n, signs);
    return fmt::format("range = {}\n{}\n{}\n", matrix.range, n, signs);
}

std::string write_solution(const Instance& /*matrix*/, const Solution& values) {
    return detail::write_integers(values);
}

std::optional<Solution> read_solution(const Instance& matrix, std::string_view answer) {
    return detail::read_integers(answer, matrix.signs.size());
}

detail::Fault verify(const Instance& matrix, Goal /*goal*/, const Solution& values) {
    const int n = std::ssize(matrix.signs);
    if (std::ssize(values) != n)
        return fmt::format("there are {} values, not {}", values.size(), n);
    for (const int value : values) {
        if (value < -matrix.range || value > matrix.range) {
            return fmt::format("{0} is outside -{1}..{1}", value, matrix.range);
        }
    }
    for (int i = 0; i < n; ++i) {
        int sum = 0;
        for (int j = i; j < n; ++j) {
            sum += values[j];
            if ((sum > 0) - (sum < 0) == matrix.signs[i][j]) continue;
            return fmt::format("values {} to {} sum to {}, whose sign is not '{}'", i + 1, j + 1,
                               sum, sign_characters[matrix.signs[i][j] + 1]);
        }
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "sign-matrix",
        "Find a sequence from the signs of all its interval sums (BOJ 1248, UVa 1423)",
        Goal::first);
    COPPICE_ADD_STRATEGY(puzzle, add_suffix_sums);
    COPPICE_ADD_STRATEGY(puzzle, add_in_place);
    COPPICE_ADD_STRATEGY(puzzle, add_intervals);
    COPPICE_ADD_STRATEGY(puzzle, add_look_ahead);
    COPPICE_ADD_STRATEGY(puzzle, add_rules);
    COPPICE_ADD_STRATEGY(puzzle, add_differences);
    COPPICE_ADD_STRATEGY(puzzle, add_bulk);
    COPPICE_ADD_STRATEGY(puzzle, add_gaps);
    puzzle.default_strategy("differences").default_strategy("gaps").same_first();
    return puzzle.format(read, write).answer_format(read_solution, write_solution).verifier(verify);
}

}  // namespace coppice::sign_matrix
