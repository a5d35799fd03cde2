#include <coppice/parallel/core/fiber.hpp>
#include <coppice/parallel/options.hpp>

#include <cxxabi.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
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

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t shallow_bytes = mebibyte;
constexpr std::size_t reserve_bytes = 8 * mebibyte;
constexpr std::size_t guard_bytes = mebibyte;
constexpr std::size_t least_stack_bytes = 16 * mebibyte;

// Mapping a stack costs more than a small search, so a few of the usual size are kept.
std::array<std::atomic<char*>, 4> spare_stacks;

// Stacks may take a quarter of the address space.
std::size_t share_of_address_space(int threads) {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    if (threads == 0) threads = usable_cores();
    return std::max(limit.rlim_cur / 4 / threads / mebibyte * mebibyte, least_stack_bytes);
}

struct Stack {
    char* bottom = nullptr;
    std::size_t bytes = 0;
};

Stack take_stack(std::size_t bytes, int threads) {
    for (std::atomic<char*>& spare : spare_stacks) {
        if (bytes != Fiber::usual_stack_bytes) break;
        if (char* const bottom = spare.exchange(nullptr)) return {bottom, bytes};
    }
    // A system that does not overcommit refuses even what will never be touched.
    for (bytes = std::min(bytes, share_of_address_space(threads)); bytes >= least_stack_bytes;
         bytes /= 2) {
        void* const bottom = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (bottom == MAP_FAILED) continue;
        madvise(bottom, bytes, MADV_NOHUGEPAGE);
        mprotect(bottom, guard_bytes, PROT_NONE);
        return {static_cast<char*>(bottom), bytes};
    }
    throw std::bad_alloc();
}

bool keep_stack(const Stack& stack) {
    if (stack.bytes != Fiber::usual_stack_bytes) return false;
    return std::ranges::any_of(spare_stacks, [&](std::atomic<char*>& spare) {
        char* none = nullptr;
        return spare.compare_exchange_strong(none, stack.bottom);
    });
}

// The exceptions that are being handled, as the Itanium C++ ABI records them for each thread. A
// fiber may pause within a `catch`, so it takes its own along.
struct Handlers {
    void* caught = nullptr;
    unsigned uncaught = 0;

    void swap_with_threads() {
        const Handlers own = *this;
        void* const threads = abi::__cxa_get_globals();
        std::memcpy(static_cast<void*>(this), threads, sizeof own);
        std::memcpy(threads, &own, sizeof own);
    }
};

}  // namespace

struct Fiber::State {
    std::function<void()> body;
    Stack stack;
    bool is_extended = false;
    std::uintptr_t yielded_at = 0;  // 0 while the body runs
    Handlers handlers;
    ucontext_t own{};
    ucontext_t caller{};

    // What the sanitizers need to follow a switch.
    void* own_race_context = nullptr;
    void* callers_race_context = nullptr;
    void* fake_stack = nullptr;
    const void* callers_stack = nullptr;
    std::size_t callers_stack_bytes = 0;

    static void enter(unsigned high, unsigned low) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): makecontext passes only integers
        Fiber& fiber = *reinterpret_cast<Fiber*>(std::uint64_t{high} << 32 | low);
        for (fiber.state_->arrive();; fiber.yield()) fiber.state_->body();
    }

    void arrive() {
        if (!__sanitizer_finish_switch_fiber) return;
        __sanitizer_finish_switch_fiber(fake_stack, &callers_stack, &callers_stack_bytes);
    }
};

Fiber::Fiber(std::function<void()> body, int threads, std::size_t stack_bytes)
    : state_(new State{std::move(body), take_stack(stack_bytes, threads)}) {
    ucontext_t& own = state_->own;
    getcontext(&own);
    own.uc_stack = {.ss_sp = state_->stack.bottom, .ss_size = state_->stack.bytes};
    own.uc_link = nullptr;
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(this);
    makecontext(&own, reinterpret_cast<void (*)()>(&State::enter), 2,
                static_cast<unsigned>(address >> 32), static_cast<unsigned>(address));
    if (__tsan_create_fiber) state_->own_race_context = __tsan_create_fiber(0);
}

// A stack that was extended may hold much memory, so it is not kept.
Fiber::~Fiber() {
    const Stack& stack = state_->stack;
    if (__tsan_destroy_fiber) __tsan_destroy_fiber(state_->own_race_context);
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(stack.bottom + stack.bytes - shallow_bytes, shallow_bytes);
    }
    if (state_->is_extended || !keep_stack(stack)) munmap(stack.bottom, stack.bytes);
}

void Fiber::resume() {
    State& state = *state_;
    state.handlers.swap_with_threads();
    void* fake_stack = nullptr;
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(&fake_stack, state.stack.bottom, state.stack.bytes);
    }
    if (__tsan_switch_to_fiber) {
        state.callers_race_context = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(state.own_race_context, 0);
    }
    swapcontext(&state.caller, &state.own);
    if (__sanitizer_finish_switch_fiber) {
        __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
    }
    state.handlers.swap_with_threads();
}

void Fiber::yield() {
    State& state = *state_;
    state.yielded_at = stack_position();
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(&state.fake_stack, state.callers_stack,
                                       state.callers_stack_bytes);
    }
    if (__tsan_switch_to_fiber) __tsan_switch_to_fiber(state.callers_race_context, 0);
    swapcontext(&state.own, &state.caller);
    state.yielded_at = 0;
    state.arrive();
}

std::uintptr_t Fiber::floor() const {
    const Stack& stack = state_->stack;
    return reinterpret_cast<std::uintptr_t>(stack.bottom) +
           (state_->is_extended ? guard_bytes + reserve_bytes : stack.bytes - shallow_bytes);
}

bool Fiber::extend() { return !std::exchange(state_->is_extended, true); }

std::size_t Fiber::stack_bytes() const { return state_->stack.bytes; }

std::size_t Fiber::stack_in_use() const {
    const auto top = reinterpret_cast<std::uintptr_t>(state_->stack.bottom + state_->stack.bytes);
    return top - (state_->yielded_at != 0 ? state_->yielded_at : stack_position());
}

}  // namespace coppice::detail
