#include <coppice/base/files.hpp>
#include <coppice/bench/run/machine.hpp>

#include <gtest/gtest.h>

namespace coppice::bench {
namespace {

std::optional<std::string> cpu_of(std::string_view cpuinfo) {
    return cpu_named_in(TemporaryFile(cpuinfo).path());
}

TEST(Machine, ArmProcessorsAreToldApart) {
    EXPECT_EQ(cpu_of("processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n"),
              "Arm (implementer 0x41, part 0xd0c)");
    EXPECT_EQ(cpu_of("model\t\t: 17\nmodel name\t: AMD EPYC\n"), "AMD EPYC");
    EXPECT_EQ(cpu_of("processor\t: 0\n"), std::nullopt);
}

}  // namespace
}  // namespace coppice::bench
