#include <coppice/parallel/forms/value/large_stack.hpp>

#include <utility>

namespace coppice::detail {

bool LargeStack::run(int threads, std::uintptr_t& floor, const std::function<void()>& work) {
    const auto body = [this] {
        try {
            (*work_)();
        } catch (...) {
            error_ = std::current_exception();
        }
    };
    try {
        if (!fiber_) fiber_ = std::make_unique<Fiber>(body, threads);
    } catch (const std::bad_alloc&) {
        return false;
    }
    fiber_->extend();
    const std::uintptr_t own_floor = std::exchange(floor, fiber_->floor());
    work_ = &work;
    fiber_->resume();
    work_ = nullptr;
    floor = own_floor;
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    return true;
}

}  // namespace coppice::detail
