// The built-in puzzles, and short ways to generate, read and solve them.
#pragma once

#include <coppice/base/decode.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/generators/built_in.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include <sstream>
#include <stdexcept>

namespace coppice::test {

struct Answer : Result {
    std::optional<Solution> solution;
    std::optional<std::int64_t> objective;
    std::vector<Solution> all;
};

// "rows=7 columns=7"
inline Settings settings_of(const std::string& words) {
    Settings settings;
    std::istringstream input(words);
    for (std::string word; input >> word;) settings.insert(parse_assignment(word));
    return settings;
}

struct Puzzle : detail::Kernel {
    detail::Instance parse(const std::string& bytes) const {
        return read(decode_text(bytes, "file"), "file").at(0);
    }

    detail::Instance generate(const std::string& family_name, const std::string& settings,
                              std::uint64_t index = 0) const {
        const detail::Family& family = find_named("family", family_name, families);
        return detail::generate(family, resolve(family, settings_of(settings)), 1, index);
    }

    Goal goal_with_one_answer() const {
        return strategies.front().offers(Goal::first) ? Goal::first : Goal::best;
    }

    // An empty name stands for the default strategy.
    Answer solve(const detail::Instance& instance, Goal goal, const std::string& rung = "",
                 const Options& options = {.engine = Engine::sequential}) const {
        const detail::Strategy& strategy =
            rung.empty() ? default_strategy(*this, goal) : find_strategy(*this, rung, goal);
        std::vector<Solution> all;
        const auto solver =
            strategy.prepare(instance, goal, [&](const Solution& one) { all.push_back(one); });
        Answer answer{detail::run(solver->search(), options)};
        const bool keeps_one = goal != Goal::count && goal != Goal::all;
        if (keeps_one && answer.solutions > 0) answer.solution = solver->solution();
        answer.objective = solver->search().findings.objective();
        answer.all = std::move(all);
        return answer;
    }
};

inline const std::vector<Puzzle>& puzzles() {
    static const std::vector<Puzzle> all = [] {
        Registry registry;
        add_built_in_puzzles(registry);
        std::vector<Puzzle> each;
        for (const detail::Kernel& kernel : kernels_of(registry)) each.push_back({kernel});
        return each;
    }();
    return all;
}

inline const Puzzle& puzzle(std::string_view name) { return find_named("kernel", name, puzzles()); }

// The message with which the action refuses its input.
inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace coppice::test
