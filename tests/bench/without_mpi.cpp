// Linked with the one file that knows whether MPI was built in, compiled as if it was not.
#include <coppice/bench/solving/cluster.hpp>

#include <gmock/gmock.h>

TEST(WithoutMpi, TheErrorSaysHowToGetIt) {
    EXPECT_THAT(coppice::bench::join_cluster, testing::ThrowsMessage<std::invalid_argument>(
                                                  testing::HasSubstr("libopenmpi-dev")));
}
