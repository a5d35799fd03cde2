// Searches in a process that has its own use for oneTBB, or only a part of the machine.
#include <coppice/parallel/core/allowance.hpp>
#include <coppice/parallel/engines/threads.hpp>

#include "problems.hpp"
#include "scratch.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <atomic>
#include <thread>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

TEST(Hosts, SearchesInsideTheHostsArena) {
    tbb::task_arena(2).execute([] {
        tbb::parallel_for(std::size_t{0}, 2 * local_engines.size(), [](std::size_t i) {
            const Options options{.engine = local_engines.at(i % local_engines.size()),
                                  .threads = 2};
            EXPECT_EQ(count_solutions(queens(10), options).solutions, 724);
        });
    });
}

TEST(Hosts, CancellingTheHostsGroupLosesNoWork) {
    tbb::task_group group;
    std::uint64_t solutions = 0;
    group.run_and_wait([&] {
        group.cancel();
        solutions = count_solutions(queens(10), {.engine = Engine::cutoff}).solutions;
    });
    EXPECT_EQ(solutions, 724);
}

TEST(Hosts, TheHostsCapHoldsAndIsReported) {
    const tbb::global_control cap(tbb::global_control::max_allowed_parallelism, 1);
    for (const Engine engine : local_engines) {
        const Result result = count_solutions(queens(10), {.engine = engine, .threads = 4});
        EXPECT_EQ(result.solutions, 724);
        EXPECT_EQ(result.threads_used, 1);
        // A short `steal` never asks for its threads.
        if (engine == Engine::cutoff) {
            EXPECT_EQ(result.threads_refused, 3);
        }
    }
}

TEST(Hosts, TheCallbackMayRunParallelWorkAndSearches) {
    std::atomic<std::uint64_t> sum = 0;
    const auto callback = [&](const Queens::Node&) {
        tbb::parallel_for(0, 4, [&](int) {
            sum += count_solutions(queens(6), {.engine = Engine::cutoff, .threads = 2}).solutions;
        });
    };
    for_each_solution(queens(8), callback, {.engine = Engine::cutoff, .threads = 2});
    EXPECT_EQ(sum, 92 * 4 * 4);
}

TEST(Hosts, MoreThreadsThanCoresAllTakePart) {
    const int threads = std::min(usable_cores() + 1, 4);
    detail::warm_threads(threads);
    const FullTree tree{8, 2, naps_awaiting(threads, 100us)};
    EXPECT_EQ(count_solutions(tree, {.threads = threads}).threads_used, threads);
}

TEST(UsableCores, FollowTheAffinityMask) {
    std::jthread([] {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(usable_cores(), 1);
    });
}

std::optional<int> cores_given(std::initializer_list<std::pair<const char*, const char*>> files) {
    const coppice::test::Scratch root;
    for (const auto& [name, text] : files) root.write(name, text);
    return detail::cgroup_cores(root.path());
}

TEST(UsableMemory, FollowsTheTightestCgroupLimit) {
    const coppice::test::Scratch root;
    root.write("proc/self/cgroup", "0::/a/b\n");
    root.write("sys/fs/cgroup/a/b/memory.max", "max\n");
    EXPECT_EQ(detail::cgroup_memory(root.path()), std::nullopt);
    root.write("sys/fs/cgroup/a/memory.max", "5000\n");
    EXPECT_EQ(detail::cgroup_memory(root.path()), 5000);
    root.write("proc/self/cgroup", "4:memory:/job\n");
    root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n");
    EXPECT_EQ(detail::cgroup_memory(root.path()), 7000);
}

TEST(UsableCores, FollowTheTightestCgroupQuota) {
    EXPECT_EQ(cores_given({}), std::nullopt);
    EXPECT_EQ(cores_given({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100\n"}}),
              std::nullopt);
    EXPECT_EQ(cores_given({{"proc/self/cgroup", "0::/a/b\n"},
                           {"sys/fs/cgroup/a/cpu.max", "250000 100000\n"},
                           {"sys/fs/cgroup/a/b/cpu.max", "800000 100000\n"}}),
              3);
    EXPECT_EQ(cores_given({{"proc/self/cgroup", "3:cpuset:/x\n2:cpu,cpuacct:/job\n"},
                           {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                           {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                           {"sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n"},
                           {"sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"}}),
              1);
}

}  // namespace
