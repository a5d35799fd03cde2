#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/store/files.hpp>
#include <coppice/results/tables/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

constexpr const char* log_name = "gnuplot.log";

// Its own messages go to the log in `directory`.
bool succeeds(const fs::path& directory, std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_name, O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, "gnuplot", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT || error == EACCES) {
        fs::remove(directory / log_name);
        throw std::invalid_argument(
            "figures need gnuplot, which is not on the PATH; install it (on Debian or Ubuntu: apt "
            "install gnuplot-nox) and repeat the command");
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start gnuplot");

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace

void run_gnuplot(const fs::path& directory, const std::vector<std::string>& scripts) {
    // Starting gnuplot costs more than drawing a figure, so one process draws many.
    constexpr std::size_t batch = 250;
    const fs::path log = directory / log_name;
    for (std::size_t first = 0; first < scripts.size(); first += batch) {
        std::vector<std::string> words{"gnuplot", "--default-settings"};
        std::copy_n(scripts.begin() + static_cast<std::ptrdiff_t>(first),
                    std::min(batch, scripts.size() - first), std::back_inserter(words));
        write_file(log, "");
        if (!succeeds(directory, std::move(words))) {
            const std::string said = read_file(log, 1 << 26);
            throw std::runtime_error(
                "gnuplot failed; " + log.string() + " ends: " +
                printable(said.substr(said.size() - std::min<std::size_t>(said.size(), 300))));
        }
    }
    fs::remove(log);
}

}  // namespace coppice::results
