// Contenders, and their timing through Google Benchmark.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace coppice::yardsticks {

struct Contender {
    std::function<std::uint64_t()> count;  // all on one tree must give the same
    std::vector<double> seconds;           // one for each round
    std::vector<double> cpu_seconds;
};

// The contenders on one tree. They run back to back in each round, so their times pair up.
struct Group {
    enum class Length { microseconds, usual, ten_seconds };

    Length length = Length::usual;
    std::map<std::string, Contender> contenders;
};

using Groups = std::map<std::string, Group>;  // by the tree's name

// Goes round all groups, in a fresh seeded order within each. The longest sit out the odd
// rounds after the first.
// Throws std::runtime_error if two contenders disagree.
void run_rounds(Groups& groups, int rounds);

}  // namespace coppice::yardsticks
