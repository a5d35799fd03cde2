#include <coppice/parallel/in_place/fiber.hpp>

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <new>
#include <utility>

// These are null unless the program has that sanitizer, which it may have though this file does
// not. NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void**, const void*, std::size_t);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void*, const void**, std::size_t*);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, std::size_t);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned);
[[gnu::weak]] void __tsan_destroy_fiber(void*);
[[gnu::weak]] void __tsan_switch_to_fiber(void*, unsigned);
}
// NOLINTEND(readability-identifier-naming)

namespace coppice::detail {
namespace {

constexpr std::size_t usual_bytes = std::size_t{1} << 20;
constexpr std::size_t reserve_bytes = std::size_t{8} << 20;
constexpr std::size_t guard_bytes = std::size_t{1} << 20;

// Mapping a stack costs more than a small search, so a few are kept.
std::array<std::atomic<char*>, 4> spare_stacks;

char* take_stack() {
    for (std::atomic<char*>& spare : spare_stacks) {
        if (char* const stack = spare.exchange(nullptr)) return stack;
    }
    void* const stack = mmap(nullptr, Fiber::stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED) throw std::bad_alloc();
    madvise(stack, Fiber::stack_bytes, MADV_NOHUGEPAGE);
    mprotect(stack, guard_bytes, PROT_NONE);
    return static_cast<char*>(stack);
}

bool keep_stack(char* stack) {
    for (std::atomic<char*>& spare : spare_stacks) {
        if (char* none = nullptr; spare.compare_exchange_strong(none, stack)) return true;
    }
    return false;
}

}  // namespace

Fiber::Fiber(std::function<void()> body) : body_(std::move(body)), stack_(take_stack()) {
    getcontext(&own_);
    own_.uc_stack = {.ss_sp = stack_, .ss_size = stack_bytes};
    own_.uc_link = nullptr;
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(this);
    makecontext(&own_, reinterpret_cast<void (*)()>(&enter), 2,
                static_cast<unsigned>(address >> 32), static_cast<unsigned>(address));
    if (__tsan_create_fiber) own_race_context_ = __tsan_create_fiber(0);
}

// A stack that was extended may hold much memory, so it is not kept.
Fiber::~Fiber() {
    if (__tsan_destroy_fiber) __tsan_destroy_fiber(own_race_context_);
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(stack_ + stack_bytes - usual_bytes, usual_bytes);
    }
    if (is_extended_ || !keep_stack(stack_)) munmap(stack_, stack_bytes);
}

void Fiber::enter(unsigned high, unsigned low) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): makecontext passes only integers
    Fiber& fiber = *reinterpret_cast<Fiber*>(std::uint64_t{high} << 32 | low);
    for (fiber.arrive();; fiber.yield()) fiber.body_();
}

void Fiber::resume() {
    void* fake_stack = nullptr;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&fake_stack, stack_, stack_bytes);
    if (__tsan_switch_to_fiber) {
        callers_race_context_ = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(own_race_context_, 0);
    }
    swapcontext(&caller_, &own_);
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

void Fiber::yield() {
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(&fake_stack_, callers_stack_, callers_stack_bytes_);
    }
    if (__tsan_switch_to_fiber) __tsan_switch_to_fiber(callers_race_context_, 0);
    swapcontext(&own_, &caller_);
    arrive();
}

void Fiber::arrive() {
    if (!__sanitizer_finish_switch_fiber) return;
    __sanitizer_finish_switch_fiber(fake_stack_, &callers_stack_, &callers_stack_bytes_);
}

std::uintptr_t Fiber::floor() const {
    return reinterpret_cast<std::uintptr_t>(stack_) +
           (is_extended_ ? guard_bytes + reserve_bytes : stack_bytes - usual_bytes);
}

bool Fiber::extend() { return !std::exchange(is_extended_, true); }

}  // namespace coppice::detail
