#pragma once

#include <stop_token>
#include <thread>

namespace coppice::cli {

// While it lives, Ctrl-C and SIGTERM become a stop request. A command that has not ended soon
// after, being inside a generator or a user's `expand`, is ended with the process: nothing that
// Coppice writes needs a tidy end.
class Interrupts {
public:
    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    std::stop_token token() const { return source_.get_token(); }

private:
    void watch(const std::stop_token& finished);

    std::stop_source source_;
    std::jthread watcher_;
};

}  // namespace coppice::cli
