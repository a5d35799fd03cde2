#pragma once

#include <coppice/base/descriptor.hpp>

#include <future>

namespace coppice {

// Notices if this process is stopped by a signal or frozen with its cgroup, however briefly.
class SuspensionWatch {
public:
    SuspensionWatch();
    SuspensionWatch(const SuspensionWatch&) = delete;
    SuspensionWatch& operator=(const SuspensionWatch&) = delete;
    ~SuspensionWatch();

    // Ends the watch, so it can be asked once.
    bool was_suspended();

private:
    Descriptor end_;
    Descriptor events_;
    std::future<bool> interrupted_;
};

}  // namespace coppice
