// Lets a recursion that has used up its share of a thread's stack go on, on the same thread.
#pragma once

#include <coppice/parallel/core/fiber.hpp>

#include <exception>

namespace coppice::detail {

class LargeStack {
public:
    bool is_in_use() const { return work_ != nullptr; }

    // Meanwhile, `floor` is that of the large stack. Throws what the work throws. Returns false,
    // having done nothing, if there is no room for the stack.
    bool run(int threads, std::uintptr_t& floor, const std::function<void()>& work);

    // A task that waits should hold no stack.
    void release() { fiber_.reset(); }

private:
    std::unique_ptr<Fiber> fiber_;
    const std::function<void()>* work_ = nullptr;
    std::exception_ptr error_;
};

}  // namespace coppice::detail
