#include <coppice/base/recorded_flags.hpp>
#include <coppice/base/subprocess.hpp>

#include <gmock/gmock.h>

namespace coppice {
namespace {

Launch shell_launch(const std::string& script) { return {"/bin/sh", {"sh", "-c", script}}; }

TEST(Subprocess, StreamsLargerThanAPipeArriveWhole) {
    Launch launch = shell_launch("tee /dev/stderr");
    launch.input = std::string(3 << 20, 'x') + "end";
    const Exit exit = run_process(launch, {});
    EXPECT_TRUE(exit.output == launch.input);
    EXPECT_THAT(exit.errors, testing::EndsWith("xend"));
    EXPECT_LT(exit.errors.size(), 2000);
}

TEST(Subprocess, AFailedExecIsThrownAndStatus127IsNot) {
    EXPECT_THROW(run_process({"/no/such/file", {"file"}}, {}), std::system_error);
    EXPECT_EQ(run_process(shell_launch("exit 127"), {}).code, 127);
}

TEST(Subprocess, TheTimeLimitStartsAtALineEvenIfItComesInPieces) {
    Launch launch = shell_launch("printf ma; sleep 0.2; echo rk; sleep 100");
    std::vector<std::string> lines;
    launch.on_line = [&](std::string_view line) { return lines.emplace_back(line) == "mark"; };
    launch.start_limit = std::chrono::minutes(1);
    launch.time_limit = std::chrono::milliseconds(50);
    const Exit exit = run_process(launch, {});
    EXPECT_EQ(exit.cause, Exit::Cause::time_limit);
    EXPECT_THAT(lines, testing::ElementsAre("mark"));
    EXPECT_GE(exit.seconds, 0.25);
}

TEST(Subprocess, AnotherDescriptorCanTakeThePlaceOfStandardOutput) {
    Launch launch = shell_launch("echo chatter; echo report >&3");
    launch.output_descriptor = 3;
    EXPECT_EQ(run_process(launch, {}).output, "report\n");
}

TEST(RecordedFlags, WhatIsNoProgramHasNone) {
    EXPECT_EQ(recorded_flags(""), std::nullopt);
    EXPECT_EQ(recorded_flags(std::string(100, '\xff')), std::nullopt);
}

}  // namespace
}  // namespace coppice
