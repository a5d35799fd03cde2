// A real data race, to show that this build would report one in the engines.
#include "problems.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace {

using namespace std::chrono_literals;

TEST(PlantedRace, TwoWorkersWriteOnePlainInteger) {
    int unguarded = 0;
    const coppice::test::FullTree tree{8, 2, [&](int) {
                                           std::this_thread::sleep_for(100us);
                                           ++unguarded;
                                       }};
    EXPECT_EQ(coppice::count_solutions(tree, {.threads = 2}).threads_used, 2);
}

}  // namespace
