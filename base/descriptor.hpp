#pragma once

#include <unistd.h>

#include <utility>

namespace coppice {

// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    int number() const { return number_; }

    void reset(int number = -1) {
        if (const int old = std::exchange(number_, number); old >= 0) close(old);
    }

private:
    int number_;
};

}  // namespace coppice
