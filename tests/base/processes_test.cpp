#include <coppice/base/files.hpp>
#include <coppice/base/processes.hpp>
#include <coppice/base/system.hpp>

#include "scratch.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

namespace coppice {
namespace {

class Proc : public testing::Test {
protected:
    void put(const std::string& name, const std::string& text) {
        std::filesystem::create_directories((proc / name).parent_path());
        write_file(proc / name, text);
    }

    test::Scratch proc;
};

TEST_F(Proc, ChildrenAreFoundWithOrWithoutTheirList) {
    put("8/status", "Pid:\t8\nPPid:\t7\n");
    put("9/status", "Pid:\t9\nPPid:\t77\n");
    put("self/status", "PPid:\t7\n");
    EXPECT_THAT(children_of(7, proc.path()), testing::ElementsAre(8));
    put("thread-self/children", "");
    put("7/task/7/children", "8 ");
    put("7/task/11/children", "12 13 ");
    EXPECT_THAT(children_of(7, proc.path()), testing::ElementsAre(8, 12, 13));
}

TEST_F(Proc, MemoryComesFromTheBestFileThatThereIs) {
    put("7/statm", "900 100 5");
    EXPECT_EQ(proportional_bytes(7, proc.path()), 100 * sysconf(_SC_PAGESIZE));
    put("7/smaps", "Rss: 90 kB\nPss: 20 kB\nPss_Dirty: 9 kB\nRss: 90 kB\nPss: 30 kB\n");
    EXPECT_EQ(proportional_bytes(7, proc.path()), 50 * 1024);
    put("7/smaps_rollup", "Pss: 51 kB\n");
    EXPECT_EQ(proportional_bytes(7, proc.path()), 51 * 1024);
}

TEST(CorePin, TriesEachCoreAndGivesThemAllBack) {
    const auto cores_tried = [] {
        std::set<int> cores;
        EXPECT_FALSE(CorePin([&] { return !cores.insert(sched_getcpu()).second; }).has_found_one());
        return cores;
    };
    const std::set<int> usable = cores_tried();
    {
        const CorePin pin([&] { return sched_getcpu() == *usable.rbegin(); });
        EXPECT_THAT(cores_tried(), testing::ElementsAre(*usable.rbegin()));
    }
    EXPECT_EQ(cores_tried(), usable);
}

}  // namespace
}  // namespace coppice
