// A request with its names looked up, its instance read and its threads started.
#pragma once

#include <coppice/bench/worker/requests.hpp>
#include <coppice/parallel/engines/threads.hpp>

namespace coppice::bench {

struct Prepared {
    const Kernel& kernel;
    const Instance instance;
    const Question question;
    const Strategy strategy;
    Options options;  // with the case's limits

    Prepared(const Registry& registry, const SearchSpec& request, Cluster* cluster = nullptr)
        : kernel(find_kernel(registry, request.kernel)),
          instance(read_instance(kernel, request.instance, "the instance")),
          question{kernel, instance, request.goal},
          strategy(strategy_of(kernel, request.method, request.goal)),
          options(options_of(request.method)) {
        options.time_limit = request.settings.time_limit;
        options.node_limit = request.settings.node_limit;
        options.cluster = cluster;
        options.seed = request.seed;
        options.table_bytes = request.settings.memory_limit.value_or(0) / 2;
        if (request.method.is_parallel()) detail::warm_threads(options.threads);
    }

    Options within(std::optional<std::chrono::nanoseconds> time_limit,
                   std::optional<std::uint64_t> node_limit) const {
        Options limited = options;
        limited.time_limit = time_limit;
        limited.node_limit = node_limit;
        return limited;
    }
};

// Far more nodes than can be visited in the time that it takes to stop a search.
inline std::uint64_t well_beyond(std::uint64_t nodes) {
    return std::max(nodes, 2 * nodes + 1000);  // the sum may wrap
}

}  // namespace coppice::bench
