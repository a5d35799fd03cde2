// What may differ between methods that are compared. All else is held fixed.
#pragma once

#include <coppice/results/analysis/cases.hpp>

namespace coppice::results {

struct Axis {
    std::string name;

    // Any of a method's settings, or its "strategy", "engine" or "workers"; `option_prefix` stands
    // for every option. The first gives a method its name along the axis.
    std::vector<std::string> varies;

    // It compares a strategy's parallel searches, which that strategy's sequential search joins.
    bool is_parallel = false;

    // An overview shows an ablation by its rules, so its other tables leave the subsets out. It
    // also leaves out what a later build has measured again.
    bool is_overview = false;

    bool operator==(const Axis& other) const {
        return name == other.name && varies == other.varies;
    }
};

inline Axis for_overview(Axis axis) {
    axis.is_overview = true;
    return axis;
}

inline const Axis strategy_axis{"strategy", {"strategy", std::string(option_prefix)}};
inline const Axis engine_axis{"engine", {"engine", "threads", "depth", "ranks"}, true};
inline const Axis threads_axis{"threads", {"threads", "ranks", "workers"}, true};
inline const Axis simd_axis{"simd", {simd_setting}};
inline const Axis build_axis{"build", {build_setting}};

// No settings: they stand for the ablations of a run, and for its tables by instance and pass.
inline const Axis rule_axis{"rule", {"rule"}};
inline const Axis instance_axis{"instance", {"instance"}};
inline const Axis pass_axis{"pass", {"pass"}};

// Those eight, depth, ranks, and every other setting that the records carry.
std::vector<Axis> axes_of(const Run& run);

// "bitboard", "steal" or "2"; along threads, "4x2" for 4 ranks of 2 threads.
std::string name_along(const Axis& axis, const Method& method);

// Series of one point that differ only along an axis.
using Peers = std::vector<const Series*>;

std::vector<Peers> peers_along(const Axis& axis, const Point& point);

// The strategies in their plainest setting, which is sequential where that was run, and programs.
Peers ladder_of(const Point& point);

}  // namespace coppice::results
