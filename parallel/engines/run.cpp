#include <coppice/parallel/detail/task.hpp>

#include <stdexcept>
#include <utility>

namespace coppice::detail {

void throw_count_overflow() {
    throw std::overflow_error("there are more than 2^64 - 1 solutions, too many to count");
}

Result run(Search& search, const Options& options, Observer* /*observer*/) {
    struct Once final : Pacer {
        Fuel left;
        Fuel refuel() override { return std::exchange(left, 0); }
    } pacer;
    pacer.left = options.node_limit.value_or(Fuel{1} << 62);
    const std::unique_ptr<Task> task = search.start();
    const Step step = task->advance(pacer);
    Result result{step == Step::paused ? Status::node_limit : Status::complete, task->nodes(),
                  task->solutions()};
    if (step == Step::hit) task->publish();
    if (step == Step::hit || search.objective()) result.solutions = 1;
    return result;
}

}  // namespace coppice::detail
