#include <coppice/bench/solving/cluster.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/examine.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>
#include <coppice/bench/worker/search.hpp>
#include <coppice/bench/worker/serve.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/parallel/errors.hpp>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <iterator>

namespace coppice::bench {
namespace {

struct Server {
    const Registry& registry;
    const DescribeBuild& build;
    const std::stop_token& stop;

    Reply operator()(const Describe& /*request*/) const {
        Description description{build()};
        for (const Kernel& kernel : kernels_of(registry)) {
            for (const Strategy& strategy : kernel.strategies) {
                description.strategies.push_back(
                    {kernel.name, strategy.name, strategy.goals, resolve_options(strategy, {})});
            }
        }
        return description;
    }

    Reply operator()(const TimeProgram& request) const { return time_program(request, stop); }
    Reply operator()(const LaunchRanks& request) const { return launch_ranks(request, stop); }

    Reply operator()(const VerifyAnswer& request) const {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const Kernel& kernel = find_kernel(registry, request.kernel);
        const Instance instance = read_instance(kernel, request.instance, "the instance");
        const Question question{kernel, instance, request.goal};
        return request.is_output ? verify_output(question, request.answer)
                                 : verify(question, request.answer);
    }

    // Every other request runs a kernel's own code.
    Reply operator()(const auto& request) const {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        try {
            return search(registry, request);
        } catch (const detail::NoRoom& error) {
            return Failure{RecordStatus::memory_limit, error.what()};
        } catch (const std::bad_alloc&) {
            return Failure{RecordStatus::memory_limit, "it ran out of memory"};
        } catch (const std::exception& error) {
            return Failure{RecordStatus::crash, std::string("it threw: ") + error.what()};
        }
    }
};

std::string standard_input() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

}  // namespace

void serve_as_worker(const Registry& registry, const DescribeBuild& build,
                     const std::stop_token& stop) {
    // If the machine runs out of memory, Linux should kill this process and not the parent.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    const Request request = decode_request(standard_input());
    open_channel(worker_channel);
    close(worker_channel);
    // A timed search begins its own step, once it is prepared.
    if (!holds_alternative<TimeSearch>(request)) begin_step();
    send_reply(std::visit(Server{registry, build, stop}, request));
}

void serve_as_rank(const Registry& registry) {
    const std::unique_ptr<Cluster> cluster = join_cluster();
    const bool is_first = cluster->rank() == 0;
    const LaunchRanks request = receive_request(*cluster, is_first ? standard_input() : "");
    open_channel(STDOUT_FILENO);
    note_host();
    const Reply reply =
        request.search ? search(registry, *request.search, cluster.get()) : Measurement();
    if (is_first) send_reply(reply);
}

}  // namespace coppice::bench
