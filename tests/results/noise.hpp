// Seeded noise for simulations.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace coppice::results::synthetic {

// The standard distributions differ between libraries, and these trials must not.
class Noise {
public:
    double uniform() { return (static_cast<double>(bits_() >> 11) + 0.5) * 0x1p-53; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    double jitter() { return std::exp(0.05 * normal()); }

    // 5% jitter; and one timing in ten is held up, by a delay with no finite variance.
    double skewed() {
        const double factor = jitter();
        return uniform() < 0.1 ? factor * std::pow(uniform(), -1 / 1.5) : factor;
    }

    // A log-normal delay, scaled to a standard deviation of 5%: its skewness is 6.
    double delayed() { return 1 + 0.05 * std::exp(normal()) / 2.161; }

    // Instances whose times span orders of magnitude.
    std::vector<double> instances(int count) {
        std::vector<double> times(count);
        for (double& time : times) time = 1e-4 * std::exp(2 * normal());
        return times;
    }

    std::vector<double> timed(std::vector<double> times, double speedup) {
        for (double& time : times) time *= skewed() / speedup;
        return times;
    }

private:
    std::mt19937_64 bits_{1};
};

}  // namespace coppice::results::synthetic
