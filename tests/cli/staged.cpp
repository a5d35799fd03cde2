// A user's program that is slow, or waits, at a chosen stage of a measurement.
#include <coppice/cli/run_cli.hpp>

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

namespace {

using namespace std::chrono_literals;

enum class Habit { cold, gated, hangs_warm, slow_to_stop, one_track, slow_set_up, plain };

// A run also searches untimed, for references and profiles.
bool is_timed() {
    std::ostringstream request;
    request << std::ifstream("/dev/stdin").rdbuf();
    return request.str().find("time-search") != std::string::npos;
}

// Logs its process, and waits until the test lets it go.
void wait_at_gate() {
    std::ofstream("arrivals", std::ios::app) << getpid() << '\n';
    while (!std::filesystem::exists("open")) std::this_thread::sleep_for(1ms);
}

struct Chain {
    int length = 0;
};

template <Habit habit>
struct Walk {
    using Node = int;
    static inline int searches = 0;
    static inline bool reached_end = true;
    Chain chain;

    explicit Walk(Chain given) : chain(given) {
        if (habit == Habit::slow_set_up) std::this_thread::sleep_for(20ms);
        // As a solver does that builds its tables once, for the first instance that it sees.
        static const Chain first = given;
        if (habit == Habit::one_track && given.length != first.length) std::abort();
    }

    Node root() const {
        ++searches;
        if (habit == Habit::gated && is_timed()) wait_at_gate();
        if (habit == Habit::hangs_warm && searches > 1) std::this_thread::sleep_for(1h);
        // The next search pays for one that was stopped.
        if (habit == Habit::slow_to_stop && !std::exchange(reached_end, false)) {
            std::this_thread::sleep_for(50ms);
        }
        return 0;
    }
    bool is_solution(Node depth) const { return depth == chain.length; }
    void expand(Node depth, auto&& child) const {
        if (habit == Habit::cold && depth == 0 && searches == 1) std::this_thread::sleep_for(100ms);
        if (depth + 1 == chain.length) reached_end = true;
        child(depth + 1);
    }
};

// Counts the places that steps of 1 and 2 reach, each once, by a table that outlives the problem.
struct Remembers {
    using Node = int;
    static inline std::set<int> seen;
    Chain chain;

    Node root() const { return 0; }
    bool is_solution(Node place) const { return place < 0; }
    void expand(Node place, auto&& child) const {
        if (place > chain.length || !seen.insert(place).second) return;
        std::this_thread::sleep_for(1ms);
        for (const int next : {-1, place + 1, place + 2}) child(next);
    }
};

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == "internal-worker") {
        if (std::filesystem::exists("start-slowly")) std::this_thread::sleep_for(1500ms);
        if (std::filesystem::exists("fail-to-start")) return 3;
    }
    coppice::Registry registry;
    registry.add<Chain>("chain", "Walk to the end of a chain", coppice::Goal::count)
        .strategy<Walk<Habit::cold>>("cold", "")
        .strategy<Walk<Habit::gated>>("gated", "")
        .strategy<Walk<Habit::hangs_warm>>("hangs-warm", "")
        .strategy<Walk<Habit::slow_to_stop>>("slow-to-stop", "")
        .strategy<Walk<Habit::one_track>>("one-track", "")
        .strategy<Walk<Habit::slow_set_up>>("slow-set-up", "")
        .strategy<Walk<Habit::plain>>("plain", "")
        .family("length", {{"length", 300, 1, 1000}},
                [](const auto& given, coppice::Random&) { return Chain{given.integer("length")}; });
    registry.add<Chain>("places", "Count the places up to the end", coppice::Goal::count)
        .strategy<Remembers>("remembers", "")
        .family("length", {{"length", 1000, 1, 1000}},
                [](const auto& given, coppice::Random&) { return Chain{given.integer("length")}; });
    return coppice::run_cli(argc, argv, registry);
}
