#include <coppice/parallel/engines/pace.hpp>
#include <coppice/parallel/engines/thread_pool.hpp>
#include <coppice/parallel/engines/threads.hpp>

#include <atomic>
#include <thread>

namespace coppice::detail {

// Each thread is held until all have come, so that none can answer twice. Some may be busy
// elsewhere in the program, hence the deadline.
void warm_threads(int threads) {
    using namespace std::chrono_literals;
    ThreadPool pool(threads > 0 ? threads : usable_cores());
    std::atomic<int> missing = pool.size();
    const auto wait_for_all = [&missing, deadline = Clock::now() + 200ms] {
        --missing;
        while (missing > 0 && Clock::now() < deadline) std::this_thread::sleep_for(50us);
    };
    pool.run([&] {
        for (int i = 0; i < pool.size(); ++i) pool.spawn(wait_for_all);
    });
}

}  // namespace coppice::detail
