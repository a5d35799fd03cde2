// A real data race, to show that this build would report one in the engines.
#include "problems.hpp"

#include <gtest/gtest.h>

#include <chrono>

namespace {

using namespace std::chrono_literals;

TEST(PlantedRace, TwoWorkersWriteOnePlainInteger) {
    int unguarded = 0;
    const auto nap = coppice::test::naps_awaiting(2, 100us);
    const coppice::test::FullTree tree{8, 2, [&](int depth) {
                                           nap(depth);
                                           ++unguarded;
                                       }};
    EXPECT_EQ(coppice::count_solutions(tree, {.threads = 2}).threads_used, 2);
}

}  // namespace
