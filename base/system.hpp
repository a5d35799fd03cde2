// What Linux says of this machine and this process.
#pragma once

#include <sched.h>
#include <sys/resource.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace coppice {

// Passes on the result of a system call, or throws its error.
template <class Integer>
Integer or_throw(Integer result, const char* action) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), action);
    return result;
}

// For files such as /proc/cpuinfo: the rest of the first line that starts with `label`, without a
// colon or padding.
std::optional<std::string> value_in(const std::filesystem::path& file, std::string_view label);

double cpu_seconds_of(const rusage& usage);
std::chrono::nanoseconds cpu_time(clockid_t clock);

// Keeps the calling thread, during its lifetime, on the first usable core on which the test passes.
class CorePin {
public:
    explicit CorePin(const std::function<bool()>& test);
    CorePin(const CorePin&) = delete;
    CorePin& operator=(const CorePin&) = delete;
    ~CorePin();

    bool has_found_one() const { return has_found_one_; }

private:
    std::array<cpu_set_t, 8> usable_{};
    bool has_found_one_ = false;
};

// Of this process since its exec. What wait4 reports would count the parent's memory too.
std::optional<std::uint64_t> peak_memory_bytes();

// Makes the test in a forked copy of this process, so that nothing it does has any effect here. One
// that throws, crashes or takes longer than the limit has failed.
bool passes_in_a_copy(const std::function<bool()>& test, unsigned limit_seconds);

}  // namespace coppice
