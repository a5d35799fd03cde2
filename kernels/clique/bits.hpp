// A set of vertices, in a number of words that is fixed when the search is compiled.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace coppice::clique {

template <int Words>
struct Bits {
    static constexpr int capacity = 64 * Words;

    std::array<std::uint64_t, Words> words;

    static Bits below(int end) {
        Bits bits{};
        std::fill_n(bits.words.begin(), end / 64, ~std::uint64_t{0});
        if (end % 64 != 0) bits.words[end / 64] = (std::uint64_t{1} << end % 64) - 1;
        return bits;
    }

    void add(int vertex) { words[vertex >> 6] |= std::uint64_t{1} << (vertex & 63); }
    void remove(int vertex) { words[vertex >> 6] &= ~(std::uint64_t{1} << (vertex & 63)); }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words) all |= word;
        return all != 0;
    }

    int count() const {
        int count = 0;
        for (const std::uint64_t word : words) count += std::popcount(word);
        return count;
    }

    // The set must not be empty.
    int first() const {
        int word = 0;
        while (words[word] == 0) ++word;
        return 64 * word + std::countr_zero(words[word]);
    }

    Bits operator&(const Bits& other) const {
        Bits both;
        for (int word = 0; word < Words; ++word) both.words[word] = words[word] & other.words[word];
        return both;
    }

    void for_each(auto&& visit) const {
        for (int word = 0; word < Words; ++word) {
            for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
                visit(64 * word + std::countr_zero(rest));
            }
        }
    }
};

}  // namespace coppice::clique
