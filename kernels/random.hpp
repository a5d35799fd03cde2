#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <random>

namespace coppice {

// Random numbers that are the same under every compiler and standard library, for good. The
// standard fixes its engines but not its distributions or its shuffle, so those are written here.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t index);

    // Both ends included. Throws std::invalid_argument if least > most.
    int between(int least, int most);

    // From `least` up to `most`, evenly.
    double real(double least, double most);

    // True with the given probability.
    bool chance(double probability);

    template <std::ranges::random_access_range Items>
    void shuffle(Items& items) {
        const auto first = std::ranges::begin(items);
        for (auto last = static_cast<int>(std::ranges::distance(items)) - 1; last > 0; --last) {
            std::iter_swap(first + last, first + between(0, last));
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace coppice
