// Searches in passes, on the 15-puzzle.
#pragma once

#include "solvers.hpp"

namespace coppice::yardsticks {

// In place and by masks, each against a loop around the plain recursion of the same problem.
std::vector<Solver> deepening_solvers();

// The seconds for all the boards of a file. The three take turns on each board.
struct BoardTimes {
    int boards = 0;
    double by_hand = 0;  // a tuned IDA* with tables
    double masks = 0;
    double masks_on_threads = 0;
};

// Prints each board's figures as it goes. Throws std::runtime_error if the lengths differ.
BoardTimes time_boards(const std::string& file);

}  // namespace coppice::yardsticks
