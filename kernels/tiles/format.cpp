#include <coppice/kernels/text/reader.hpp>
#include <coppice/kernels/tiles/format.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace coppice::tiles {
namespace {

using detail::Reader;

constexpr int min_side = 3;

// Takes so many more tiles from the line.
void read_tiles(Reader& reader, int count, Instance& board) {
    const int cells = board.side * board.side;
    for (; count > 0; --count) {
        const Reader::Place place = reader.place();
        const int tile = static_cast<int>(reader.integer(
            fmt::format("tile {} of {}", board.tiles.size() + 1, cells), 0, cells - 1));
        if (std::ranges::count(board.tiles, tile) > 0) {
            reader.fail(place, fmt::format("expected each of 0 to {} once, found {} again",
                                           cells - 1, tile));
        }
        board.tiles.push_back(tile);
    }
}

// On one line, or as a grid.
Instance read_board(Reader& reader, int side) {
    Instance board{side};
    const int lines = reader.words_on_line() > side + 1 ? 1 : side;
    for (int line = 0; line < lines; ++line) {
        read_tiles(reader, side * side / lines, board);
        reader.end_line(fmt::format("{} tiles", side * side / lines));
    }
    return board;
}

Instance read_size_start_and_goal(Reader& reader) {
    const int side = static_cast<int>(reader.integer("the number of rows", min_side, max_side));
    if (!reader.accept(std::to_string(side)))
        reader.expected(fmt::format("{} columns, as a board is square", side));
    reader.end_line("the size");
    Instance board = read_board(reader, side);
    const Reader::Place place = reader.place();
    if (reader.at_end()) reader.expected("the goal after the start");
    if (!std::ranges::is_sorted(read_board(reader, side).tiles)) {
        reader.fail(place,
                    "expected the goal 0 1 2 and so on. If the goal's blank is in another corner, "
                    "flip both boards. Then number each tile by its place in the goal");
    }
    return board;
}

// The first line's length tells the layout. `others` are the further columns of a table.
Instance read_next(Reader& reader, int others) {
    const int words = reader.words_on_line() - others;
    if (words == 2) return read_size_start_and_goal(reader);
    for (int side = min_side; side <= max_side; ++side) {
        if (words == side) return read_board(reader, side);
        if (words != side * side && words != side * side + 1) continue;
        if (words > side * side) reader.integer("the board's number", 0, INT64_MAX);
        Instance board{side};
        read_tiles(reader, side * side, board);
        reader.skip_line();
        return board;
    }
    reader.fail(
        reader.place(),
        fmt::format("expected a board of 9 or 16 tiles, or a grid's row of 3 or 4, found {} "
                    "numbers; write the blank as 0",
                    words));
}

// A table's header names the column `tiles`. Gives the number of columns after it.
int read_header(Reader& reader) {
    Reader header = reader;
    if (!header.accept("tiles")) {
        header.word();
        if (!header.accept("tiles")) return 0;
    }
    const int others = header.words_on_line();
    reader.skip_line();
    return others;
}

}  // namespace

std::vector<Instance> read(std::string_view text, const std::string& source) {
    Reader reader(text, source, Reader::starts_with_hash, Reader::Commas::separate);
    const int others = read_header(reader);
    if (reader.at_end()) reader.expected("a board");
    std::vector<Instance> boards;
    while (!reader.at_end()) boards.push_back(read_next(reader, others));
    return boards;
}

std::string write(const Instance& board) {
    std::string text;
    for (std::span rest(board.tiles); !rest.empty(); rest = rest.subspan(board.side)) {
        text += fmt::format("{:2}\n", fmt::join(rest.first(board.side), " "));
    }
    return text;
}

}  // namespace coppice::tiles
