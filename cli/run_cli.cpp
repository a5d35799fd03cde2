#include <coppice/bench/running/worker.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/interrupts.hpp>
#include <coppice/cli/parser.hpp>
#include <coppice/cli/run_cli.hpp>

#include <fcntl.h>
#include <fmt/format.h>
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

ExitStatus obey(const Context& context, const std::vector<std::string>& arguments) {
    const std::string_view only = arguments.size() == 1 ? arguments.front() : std::string_view();
    if (only == worker_command) {
        print(serve_as_worker(context.catalogue, context.stop));
    } else if (only == rank_command) {
        print(serve_as_rank(context.catalogue));
    } else {
        return parse_and_execute(context, arguments);
    }
    return done;
}

}  // namespace
}  // namespace coppice::cli

int coppice::detail::run_cli(int argc, char** argv, const Registry& registry,
                             bool host_is_optimised) {
    using namespace cli;
    reserve_standard_streams();
    std::signal(SIGPIPE, SIG_DFL);  // `| head` ends the program quietly
    std::signal(SIGXFSZ, SIG_IGN);  // a file past its size limit is an error like a full disk
    const Interrupts interrupts;
    const Context context{catalogue_of(registry),
                          argc > 0 ? std::filesystem::path(argv[0]).filename() : "coppice",
                          host_is_optimised, interrupts.token()};
    try {
        const ExitStatus status = obey(context, {argv + std::min(argc, 1), argv + argc});
        flush_output();
        return status;
    } catch (const std::bad_alloc&) {
        tell(fmt::format("{}: out of memory", context.program));
    } catch (const std::exception& error) {
        // Ctrl-C reaches gnuplot too, and its failure is no news.
        if (context.stop.stop_requested()) return interrupted;
        tell(fmt::format("{}: {}", context.program, error.what()));
    }
    return bad_input;
}
