// A worker that dies cannot reply, so before each step it notes what it is about to do.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace coppice::bench {

struct Step {
    std::size_t subject = 0;
    std::string what;  // empty if the worker began no step
    bool hung = false;
};

// The parent's end: a file in memory, of which nothing is left behind.
class StepFile {
public:
    StepFile();
    StepFile(const StepFile&) = delete;
    StepFile& operator=(const StepFile&) = delete;
    ~StepFile();

    std::string path() const;
    Step last_step() const;

private:
    int descriptor_;
};

// The worker's end. A step that outlasts `patience` ends the process. One may exist at a time.
class StepWriter {
public:
    StepWriter(const std::string& path, std::chrono::nanoseconds patience);
    StepWriter(const StepWriter&) = delete;
    StepWriter& operator=(const StepWriter&) = delete;
    ~StepWriter();

    void begin(std::size_t subject, std::string_view what) const;

private:
    unsigned patience_seconds_;
};

}  // namespace coppice::bench
