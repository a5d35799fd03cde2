// The one step of the vector walker that a compiler cannot vectorise: closing the gaps that dead
// nodes leave in an array. There is a version for each instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __x86_64__
#define COPPICE_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

namespace coppice::detail {

// `nonzero` gives a bit for each of `count` words. `compact` copies those words whose bits are set,
// and may write others after them, up to `count` in all. `to` may lie at or before `from`.
struct PortableLanes {
    static constexpr std::size_t count = 1;

    static unsigned nonzero(const auto* words) { return *words != 0; }
    static unsigned how_many(unsigned lanes) { return lanes; }
    static void compact(const auto* from, auto* to, unsigned /*lanes*/) { *to = *from; }
};

#ifdef COPPICE_AVX2
// For each set of lanes, the positions of their 32-bit parts.
template <int Parts>
alignas(32) inline constexpr auto permutations = [] {
    std::array<std::array<int, 8>, 1 << 8 / Parts> table{};
    for (std::size_t lanes = 0; lanes < table.size(); ++lanes) {
        for (int part = 0, kept = 0; part < 8; ++part) {
            if ((lanes >> part / Parts & 1) != 0) table[lanes][kept++] = part;
        }
    }
    return table;
}();

// It uses the compilers' own vectors, since <immintrin.h> takes longer to read than all of Coppice.
struct Avx2Lanes {
    static constexpr std::size_t count = 8;

    [[COPPICE_AVX2]] static unsigned nonzero(const std::uint32_t* words) {
        return __builtin_ia32_movmskps256(reinterpret_cast<Floats>(load(words) == 0)) ^ 0xff;
    }
    [[COPPICE_AVX2]] static unsigned nonzero(const std::uint64_t* words) {
        return (four_zeros(words) | four_zeros(words + 4) << 4) ^ 0xff;
    }

    static unsigned how_many(unsigned lanes) { return std::popcount(lanes); }

    [[COPPICE_AVX2]] static void compact(const std::uint32_t* from, std::uint32_t* to,
                                         unsigned lanes) {
        permute(from, to, permutations<1>[lanes]);
    }
    [[COPPICE_AVX2]] static void compact(const std::uint64_t* from, std::uint64_t* to,
                                         unsigned lanes) {
        permute(from, to, permutations<2>[lanes & 15]);
        permute(from + 4, to + how_many(lanes & 15), permutations<2>[lanes >> 4]);
    }

private:
    using Ints [[gnu::vector_size(32)]] = int;
    using Longs [[gnu::vector_size(32)]] = long long;
    using Floats [[gnu::vector_size(32)]] = float;
    using Doubles [[gnu::vector_size(32)]] = double;

    [[COPPICE_AVX2]] static Ints load(const void* from) {
        Ints parts;
        std::memcpy(&parts, from, sizeof parts);
        return parts;
    }
    [[COPPICE_AVX2]] static unsigned four_zeros(const std::uint64_t* words) {
        const Longs zeros = reinterpret_cast<Longs>(load(words)) == 0;
        return __builtin_ia32_movmskpd256(reinterpret_cast<Doubles>(zeros));
    }
    [[COPPICE_AVX2]] static void permute(const void* from, void* to,
                                         const std::array<int, 8>& positions) {
        const Ints parts = __builtin_ia32_permvarsi256(load(from), load(positions.data()));
        std::memcpy(to, &parts, sizeof parts);
    }
};
#endif

}  // namespace coppice::detail
