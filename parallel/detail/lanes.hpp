// The one step of the vector walker that a compiler cannot vectorise: closing the gaps that dead
// nodes leave in an array. There is a version for each instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __x86_64__
#include <immintrin.h>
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
// For each set of lanes, the positions of their 32-bit parts, one in each byte.
template <int Parts>
inline constexpr auto permutations = [] {
    std::array<std::uint64_t, 1 << 8 / Parts> table{};
    for (std::size_t lanes = 0; lanes < table.size(); ++lanes) {
        for (int part = 8; part-- > 0;) {
            if ((lanes >> part / Parts & 1) != 0) table[lanes] = table[lanes] << 8 | part;
        }
    }
    return table;
}();

struct Avx2Lanes {
    static constexpr std::size_t count = 8;

    [[COPPICE_AVX2]] static unsigned nonzero(const std::uint32_t* words) {
        const __m256i zeros = _mm256_cmpeq_epi32(load(words), _mm256_setzero_si256());
        return _mm256_movemask_ps(_mm256_castsi256_ps(zeros)) ^ 0xff;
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
    [[COPPICE_AVX2]] static __m256i load(const void* from) {
        return _mm256_loadu_si256(static_cast<const __m256i*>(from));
    }
    [[COPPICE_AVX2]] static unsigned four_zeros(const std::uint64_t* words) {
        const __m256i zeros = _mm256_cmpeq_epi64(load(words), _mm256_setzero_si256());
        return _mm256_movemask_pd(_mm256_castsi256_pd(zeros));
    }
    [[COPPICE_AVX2]] static void permute(const void* from, void* to, std::uint64_t positions) {
        const __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(positions));
        _mm256_storeu_si256(static_cast<__m256i*>(to),
                            _mm256_permutevar8x32_epi32(load(from), order));
    }
};
#endif

}  // namespace coppice::detail
