#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/plots/gnuplot.hpp>

#include <algorithm>
#include <utility>

namespace coppice::results {
namespace {

std::filesystem::path find_gnuplot() {
    try {
        return find_executable("gnuplot", ".");
    } catch (const UserError&) {
        throw UserError(
            "figures need gnuplot, which is not on the PATH; install it (on Debian or Ubuntu: apt "
            "install gnuplot-nox) and repeat the command");
    }
}

}  // namespace

std::string gnuplot_text(std::string_view text) {
    // Only single quotes keep gnuplot from running what stands between backticks. A zero-width
    // space breaks up the sequences that it would decode, or copy into an SVG unescaped.
    std::string safe = printable(text);
    safe = replaced(safe, "&#", "&\u200b#");
    safe = replaced(safe, "]]>", "]]\u200b>");
    safe = replaced(safe, "\\U+", "\\\u200bU+");
    if (safe.find('\'') == std::string::npos) return '\'' + safe + '\'';
    return "('" + replaced(safe, "'", R"('."\047".')") + "')";
}

void run_gnuplot(const std::filesystem::path& directory, const std::vector<std::string>& scripts) {
    // Starting gnuplot costs more than drawing a figure, so one process draws many.
    constexpr std::ptrdiff_t batch = 250;
    for (auto next = scripts.begin(); next != scripts.end();) {
        Launch launch{find_gnuplot(), {"gnuplot", "--default-settings"}, directory};
        const auto end = next + std::min(batch, scripts.end() - next);
        launch.arguments.insert(launch.arguments.end(), std::exchange(next, end), end);
        const Exit exit = run_process(launch, {});
        if (exit.succeeded()) continue;
        throw UserError("gnuplot failed in {}: {}", directory.string(), printable(describe(exit)));
    }
}

}  // namespace coppice::results
