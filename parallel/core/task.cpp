#include <coppice/parallel/core/task.hpp>

namespace coppice::detail {

Walked advance_by(Task& task, Fuel nodes, Pause pause) {
    struct OneSlice final : Pacer {
        Fuel left = 0;
        Pause pause = Pause::none;

        Grant refuel(Request request) noexcept override {
            if (request.stride == 0) return {};
            return left > 0 ? Grant{std::exchange(left, 0)} : Grant{0, pause};
        }
    } pacer;
    pacer.left = nodes;
    pacer.pause = pause;
    return task.advance(pacer);
}

}  // namespace coppice::detail
