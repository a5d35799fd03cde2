#include <coppice/base/error.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/bench/worker/protocol.hpp>
#include <coppice/bench/worker/serve.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/context.hpp>
#include <coppice/cli/interrupts.hpp>
#include <coppice/cli/run_cli.hpp>
#include <coppice/parallel/errors.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace coppice::cli {
namespace {

// If one were closed, the next file to be opened would take its place, and be printed into. These
// stand-ins fail every read and write.
void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

void check_processor() {
#ifdef COPPICE_NEEDS_POPCNT
    if (__builtin_cpu_supports("popcnt")) return;
    throw UserError(
        "this processor has no POPCNT instruction; build Coppice again with "
        "-DCOPPICE_KERNEL_FLAGS=-ffp-contract=off");
#endif
}

ExitStatus serve_or_dispatch(const Context& context, const std::vector<std::string>& arguments) {
    check_processor();
    const std::string_view only = arguments.size() == 1 ? arguments.front() : std::string_view();
    if (only == bench::worker_command) {
        std::signal(SIGHUP, SIG_DFL);  // UCX, which an MPI library may load, catches it
        const auto build = [&] {
            return bench::describe_build(context.host_is_optimised, context.host_compiler);
        };
        bench::serve_as_worker(context.registry, build, context.stop);
    } else if (only == bench::rank_command) {
        bench::serve_as_rank(context.registry);
    } else {
        return dispatch(context, arguments);
    }
    return ExitStatus::done;
}

ExitStatus report_errors(const Context& context, const std::vector<std::string>& arguments) {
    try {
        try {
            const ExitStatus status = serve_or_dispatch(context, arguments);
            flush_output();
            return status;
        } catch (const detail::Blamed& error) {
            // The harness's own errors keep their meaning on their way through a strategy.
            error.rethrow_if_caused_by<InternalError>();
            error.rethrow_if_caused_by<UserError>();
            if (context.stop.stop_requested()) return ExitStatus::interrupted;
            print_error(fmt::format("{}: {}", context.program, error.what()));
            return ExitStatus::finding;
        }
    } catch (const InternalError& error) {
        print_error(fmt::format("{}: this is a bug in Coppice: {}", context.program, error.what()));
        return ExitStatus::our_bug;
    } catch (const detail::NoRoom& error) {
        print_error(fmt::format("{}: {}", context.program, error.what()));
    } catch (const std::bad_alloc&) {
        print_error(fmt::format("{}: out of memory", context.program));
    } catch (...) {
        // A failure after Ctrl-C is not worth reporting.
        if (context.stop.stop_requested()) return ExitStatus::interrupted;
        print_error(
            fmt::format("{}: {}", context.program, detail::message_of(std::current_exception())));
    }
    return ExitStatus::bad_input;
}

}  // namespace
}  // namespace coppice::cli

int coppice::detail::refuse_definition(const std::string& name, const std::exception& error) {
    cli::print_error(fmt::format("{}: {}", name, error.what()));
    return static_cast<int>(cli::ExitStatus::bad_input);
}

int coppice::detail::run_cli(int argc, char** argv, const Registry& registry,
                             bool host_is_optimised, const char* host_compiler) {
    using namespace cli;
    reserve_standard_streams();
    std::signal(SIGPIPE, SIG_DFL);  // `| head` ends the program quietly
    std::signal(SIGXFSZ, SIG_IGN);  // a file past its size limit is an error like a full disk
    Interrupts interrupts;
    const Context context{
        registry,          argc > 0 ? std::filesystem::path(argv[0]).filename() : "coppice",
        host_is_optimised, interrupts.token(),
        host_compiler,     [&interrupts] { interrupts.allow_slow_stop(); }};
    return static_cast<int>(report_errors(context, {argv + std::min(argc, 1), argv + argc}));
}
