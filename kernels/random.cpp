#include <coppice/base/error.hpp>
#include <coppice/kernels/random.hpp>

namespace coppice {

Random::Random(std::uint64_t seed, std::uint64_t index) {
    // A seed sequence keeps 32 bits of each value.
    std::seed_seq words{seed, seed >> 32, index, index >> 32};
    engine_.seed(words);
}

int Random::between(int least, int most) {
    if (least > most) throw UserError("no integer is between {} and {}", least, most);
    const std::uint64_t choices = std::int64_t{most} - least + 1;
    // Dropping the lowest 2^64 mod choices draws leaves every remainder equally likely.
    std::uint64_t draw = engine_();
    while (draw < -choices % choices) draw = engine_();
    return static_cast<int>(least + static_cast<std::int64_t>(draw % choices));
}

double Random::real(double least, double most) {
    if (!(least <= most)) throw UserError("no number is between {} and {}", least, most);
    return least + (most - least) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
}

bool Random::chance(double probability) { return real(0, 1) < probability; }

}  // namespace coppice
