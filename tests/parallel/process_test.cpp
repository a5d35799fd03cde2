// Searches at the edges of a process's life and limits. Each test runs in a fresh process.
#include "problems.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <thread>

namespace {

using namespace coppice;
using namespace coppice::test;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool has_shadow_memory = true;
#elif defined(__has_feature)
constexpr bool has_shadow_memory =
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool has_shadow_memory = false;
#endif

void expect_in_fresh_process(void (*work)()) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT((work(), std::exit(0)), testing::ExitedWithCode(0), "");
}

// GoogleTest's own expectations do not reach the parent.
void insist(bool holds) {
    if (!holds) std::_Exit(1);
}

// Unlike `steal`, `cutoff` turns to oneTBB however quick the search is.
Result search_on(int threads) {
    Result result = count_solutions(queens(10), {.engine = Engine::cutoff, .threads = threads});
    insist(result.solutions == 724);
    return result;
}

struct SearchesWhenDestroyed {
    ~SearchesWhenDestroyed() { search_on(2); }
};

TEST(Process, MaySearchAsItExits) {
    expect_in_fresh_process([] {
        static const SearchesWhenDestroyed last;
        search_on(2);
    });
    expect_in_fresh_process([] { static const SearchesWhenDestroyed only; });
}

TEST(Process, MaySearchAsAThreadEnds) {
    expect_in_fresh_process([] {
        std::thread([] {
            thread_local const SearchesWhenDestroyed last;
            search_on(2);
        }).join();
    });
}

void finalize_tbb() {
    tbb::task_scheduler_handle handle{tbb::attach{}};
    insist(tbb::finalize(handle, std::nothrow));
}

TEST(Process, MayFinalizeTbbBetweenSearches) {
    expect_in_fresh_process([] {
        for (const int threads : {2, 2, 5, 1}) {
            search_on(threads);
            search_on(threads);
            finalize_tbb();
        }
    });
}

TEST(Process, MayFinalizeTbbAfterSearchesInOtherArenas) {
    expect_in_fresh_process([] {
        tbb::task_arena(2).execute([] { search_on(2); });
        finalize_tbb();
        for_each_solution(queens(7), [](const Queens::Node&) { search_on(2); },
                          {.engine = Engine::cutoff, .threads = 2});
        finalize_tbb();
        std::thread(search_on, 2).join();
        finalize_tbb();
    });
}

// oneTBB fixes its ceiling when it is first used: 256 workers, or up to four for each core.
TEST(Process, SaysWhenTbbAllowsFewerThreadsThanAtFirst) {
    if (std::thread::hardware_concurrency() > 64) GTEST_SKIP() << "oneTBB's ceiling is higher here";
    expect_in_fresh_process([] {
        insist(search_on(2).threads_refused == 0);
        insist(search_on(600).threads_refused == 600 - 257);
    });
}

void leave_address_space(rlim_t bytes) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit cap{pages * getpagesize() + bytes, pages * getpagesize() + bytes};
    insist(setrlimit(RLIMIT_AS, &cap) == 0);
}

struct TreeInPlace : FullTree {
    static constexpr bool in_place = true;
    void expand(Node& depth, auto&& child) const {
        ++depth;
        for (int i = 0; i < children; ++i) child(depth);
        --depth;
    }
};

TEST(Process, SixteenCursorsShareALimitedAddressSpace) {
    if (has_shadow_memory) GTEST_SKIP() << "a sanitizer cannot run in a capped address space";
    expect_in_fresh_process([] {
        leave_address_space(rlim_t{4} << 30);
        const TreeInPlace tree{{10, 2, naps_awaiting(16, std::chrono::microseconds(100))}};
        const Result result = count_solutions(tree, {.threads = 16});
        insist(result.solutions == 1024 && result.threads_used == 16);
    });
}

TEST(Process, SearchesOnFewerThreadsWhenTheirStacksDoNotFit) {
    if (has_shadow_memory) GTEST_SKIP() << "a sanitizer cannot run in a capped address space";
    expect_in_fresh_process([] {
        leave_address_space(rlim_t{2} << 30);
        for (int search = 0; search < 3; ++search) {
            const Result result = search_on(max_threads);
            insist(result.threads_refused >= max_threads / 2);
            insist(result.threads_used + result.threads_refused <= max_threads);
        }
    });
}

}  // namespace
