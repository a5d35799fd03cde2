// Numbers as outside solvers print them.
#include <coppice/bench/solving/output.hpp>

#include <gmock/gmock.h>

namespace coppice::bench {
namespace {

TEST(PlainNumber, ReadsEveryWayToWriteAWholeNumber) {
    const Settings expected{{"3.0", "3"},
                            {"-3.", "-3"},
                            {"1,234,567", "1234567"},
                            {"1_000", "1000"},
                            {"1.5e+06", "1500000"},
                            {"2.9999999", "3"},
                            {"-1e-9", "0"},
                            {"18,446,744,073,709,551,615.00", "18446744073709551615"}};
    for (const auto& [text, plain] : expected) EXPECT_EQ(plain_number(text), plain);
}

TEST(PlainNumber, LeavesTheRestForTheVerifierToRefuse) {
    for (const char* text : {"3.5", "1,23", "1, 234", "nan", "inf", "", "7 cats", "1\n2"})
        EXPECT_EQ(plain_number(text), text);
}

}  // namespace
}  // namespace coppice::bench
