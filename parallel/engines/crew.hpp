// All that the engines ask of oneTBB. ThreadSanitizer cannot see inside that library, so the race
// tests link the same engines to a crew of plain threads instead.
#pragma once

#include <functional>
#include <memory>

namespace coppice::detail {

class Errand {
public:
    virtual ~Errand() = default;
    virtual void run() noexcept = 0;
};

class Crew {
public:
    explicit Crew(int threads);
    ~Crew();

    // Fewer than were asked for, if the host program has capped oneTBB.
    int size() const;

    // Runs `start` on the calling thread, which then helps until every errand has ended.
    void work(const std::function<void()>& start);

    // The rest may only be called from within `work`.

    // Any idle thread of the crew may take the errand; a thread takes its own newest first.
    void spawn(std::unique_ptr<Errand> errand);

    // The calling thread's number, below `size`. It is 0 for the one that called `work`.
    static int worker();

    // Should the user's code wait for parallel work of its own, it is lent none of our errands.
    static void isolate(const std::function<void()>& users_code);

private:
    struct Threads;
    std::unique_ptr<Threads> threads_;
};

}  // namespace coppice::detail
