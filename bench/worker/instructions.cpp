#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/system.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/instructions.hpp>

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <system_error>

// valgrind counts while a function of this name runs, so the name is part of the workers' protocol.
extern "C" [[gnu::noinline]] void coppice_counted_call(const std::function<void()>& work) {
    work();
    asm volatile("");  // keeps the call from becoming a jump
}

namespace coppice::bench {
namespace {

// An upper bound on how much slower a search runs under valgrind.
constexpr int valgrind_slowdown = 500;

// It runs from the moment that it is made.
class HardwareCounter {
public:
    HardwareCounter() {
        perf_event_attr event{};
        event.type = PERF_TYPE_HARDWARE;
        event.size = sizeof event;
        event.config = PERF_COUNT_HW_INSTRUCTIONS;
        event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
        event.exclude_kernel = event.exclude_hv = 1;
        descriptor_ = or_throw(
            static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC)),
            "no hardware counter");
    }
    HardwareCounter(const HardwareCounter&) = delete;
    HardwareCounter& operator=(const HardwareCounter&) = delete;
    ~HardwareCounter() { close(descriptor_); }

    std::uint64_t count() const {
        struct {
            std::uint64_t instructions, time_enabled, time_running;
        } reading{};
        or_throw(read(descriptor_, &reading, sizeof reading), "cannot read the hardware counter");
        if (reading.time_running == reading.time_enabled) return reading.instructions;
        throw std::runtime_error(
            "the hardware counter was off for part of the search; stop other profilers");
    }

private:
    int descriptor_ = -1;
};

// Most virtual machines have no counter, and some have one that never counts. A processor with two
// kinds of core counts on only one kind.
bool counts_on_this_core() try {
    return HardwareCounter().count() > 0;
} catch (const std::runtime_error&) {
    return false;
}

}  // namespace

InstructionCounter best_instruction_counter() {
    if (CorePin(counts_on_this_core).has_found_one()) return InstructionCounter::hardware;
    with_context(
        "--metric instructions: this machine gives no hardware counters, so install valgrind",
        [] { return find_executable("valgrind", "."); });
    return InstructionCounter::valgrind;
}

std::optional<std::uint64_t> count_instructions(InstructionCounter counter,
                                                const std::function<void()>& work) {
    if (counter == InstructionCounter::valgrind) {
        coppice_counted_call(work);
        return std::nullopt;
    }
    const CorePin pin(counts_on_this_core);
    const HardwareCounter hardware;
    const std::uint64_t before = hardware.count();
    work();
    return hardware.count() - before;
}

Launch under_valgrind(Launch worker, const std::filesystem::path& profile) {
    worker.arguments.front() = worker.executable;
    worker.arguments.insert(worker.arguments.begin(),
                            {"valgrind", "--quiet", "--command-line-only=yes", "--vgdb=no",
                             "--tool=callgrind", "--toggle-collect=coppice_counted_call",
                             "--callgrind-out-file=" + replaced(profile.string(), "%", "%%")});
    worker.executable = find_executable("valgrind", ".");
    worker.time_limit =
        std::min(worker.time_limit, std::chrono::nanoseconds::max() / 2 / valgrind_slowdown) *
        valgrind_slowdown;
    return worker;
}

std::uint64_t instructions_in(const std::filesystem::path& profile) {
    return parse_unsigned(value_in(profile, "totals").value_or("0"));
}

}  // namespace coppice::bench
