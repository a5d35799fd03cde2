#include <coppice/kernels/uts/tree.hpp>

#include <bit>
#include <cmath>
#include <numbers>

namespace coppice::uts {
namespace {

using Block = std::array<std::uint32_t, 16>;

constexpr std::uint32_t padding = 0x80000000;
constexpr int max_children = 100;

constexpr std::uint32_t mix(int round, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (round < 20) return (d ^ (b & (c ^ d))) + 0x5a827999;
    if (round < 40) return (b ^ c ^ d) + 0x6ed9eba1;
    if (round < 60) return (b & c) + (d & (b ^ c)) + 0x8f1bbcdc;
    return (b ^ c ^ d) + 0xca62c1d6;
}

// SHA-1 of a message that fits one block. Inlined and unrolled, so that the block's constant words
// fold away.
[[gnu::always_inline]] inline State sha1(Block w) {
    constexpr State initial = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    auto [a, b, c, d, e] = initial;
#pragma GCC unroll 80
    for (int round = 0; round < 80; ++round) {
        std::uint32_t& word = w[round % 16];
        if (round >= 16) {
            word ^= w[(round - 3) % 16] ^ w[(round - 8) % 16] ^ w[(round - 14) % 16];
            word = std::rotl(word, 1);
        }
        const std::uint32_t next = std::rotl(a, 5) + mix(round, b, c, d) + e + word;
        e = d;
        d = c;
        c = std::rotl(b, 30);
        b = a;
        a = next;
    }
    return {initial[0] + a, initial[1] + b, initial[2] + c, initial[3] + d, initial[4] + e};
}

double draw(const State& state) { return static_cast<int>(state[4] & 0x7fffffff) / 0x1p31; }

}  // namespace

Tree::Tree(const Instance& instance) : rules_(instance) {
    for (int depth = 0; depth < std::ssize(divisors_); ++depth) {
        divisors_[depth] = divisor_at(depth);
    }
}

Node Tree::root() const {
    const auto seed = static_cast<std::uint32_t>(rules_.root);
    const State state = sha1({0, 0, 0, 0, seed, padding, 0, 0, 0, 0, 0, 0, 0, 0, 0, 160});
    const bool is_binomial = rules_.kind == Kind::binomial;
    return {state, 0, is_binomial ? static_cast<int>(rules_.b0) : count_children(state, 0)};
}

Node Tree::child(const Node& parent, int index) const {
    const auto& [a, b, c, d, e] = parent.state;
    const auto i = static_cast<std::uint32_t>(index);
    const State state = sha1({a, b, c, d, e, i, padding, 0, 0, 0, 0, 0, 0, 0, 0, 192});
    return {state, parent.depth + 1, count_children(state, parent.depth + 1)};
}

inline int Tree::count_children(const State& state, int depth) const {
    if (rules_.kind == Kind::balanced)
        return depth < rules_.depth ? static_cast<int>(rules_.b0) : 0;
    if (rules_.kind == Kind::binomial ||
        (rules_.kind == Kind::hybrid && depth >= rules_.fraction * rules_.depth)) {
        return draw(state) < rules_.q ? std::min(rules_.m, max_children) : 0;
    }
    const double divisor = depth < std::ssize(divisors_) ? divisors_[depth] : divisor_at(depth);
    if (std::isinf(divisor)) return 0;
    const double count = std::log(1 - draw(state)) / divisor;
    if (count >= max_children) return max_children;
    return count > 0 ? static_cast<int>(count) : 0;
}

// The order of the arithmetic is part of the benchmark: another rounding gives another tree.
double Tree::mean_at(int depth) const {
    const double b0 = rules_.b0;
    const double h = depth;
    const double d = rules_.depth;
    if (depth == 0) return b0;
    switch (rules_.shape) {
        case Shape::linear: return h < d ? b0 * (1 - h / d) : 0;
        case Shape::expdec: return b0 * std::pow(h, -std::log(b0) / std::log(d));
        case Shape::cyclic:
            return h > 5 * d ? 0 : std::pow(b0, std::sin(2 * std::numbers::pi * h / d));
        case Shape::fixed: return h < d ? b0 : 0;
    }
    return 0;
}

double Tree::divisor_at(int depth) const { return std::log(1 - 1 / (1 + mean_at(depth))); }

}  // namespace coppice::uts
