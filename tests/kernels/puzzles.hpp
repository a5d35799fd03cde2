// The built-in puzzles, and short ways to generate, read and solve them.
#pragma once

#include <coppice/generators/magic_star.hpp>
#include <coppice/generators/princesses.hpp>
#include <coppice/generators/queens.hpp>
#include <coppice/generators/quento.hpp>
#include <coppice/generators/sign_matrix.hpp>
#include <coppice/generators/uts.hpp>
#include <coppice/kernels/magic_star/kernel.hpp>
#include <coppice/kernels/princesses/kernel.hpp>
#include <coppice/kernels/queens/kernel.hpp>
#include <coppice/kernels/quento/kernel.hpp>
#include <coppice/kernels/sign_matrix/kernel.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/uts/kernel.hpp>

#include <sstream>
#include <stdexcept>

namespace coppice::test {

struct Answer : Result {
    std::optional<Solution> solution;
    std::optional<std::int64_t> objective;
    std::vector<Solution> all;
};

// "rows=7 columns=7"
inline detail::Settings settings_of(const std::string& words) {
    detail::Settings settings;
    std::istringstream input(words);
    for (std::string word; input >> word;) {
        settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    return settings;
}

struct Puzzle : detail::Kernel {
    std::vector<detail::Family> families;

    detail::Instance parse(const std::string& bytes) const {
        return read(detail::decode_text(bytes, "file"), "file").at(0);
    }

    detail::Instance generate(const std::string& family_name, const std::string& settings,
                              std::uint64_t index = 0) const {
        const detail::Family& family = detail::find_named("family", family_name, families);
        return detail::generate(family, resolve(family, settings_of(settings)), 1, index);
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
        answer.objective = solver->search().objective();
        answer.all = std::move(all);
        return answer;
    }
};

inline const std::vector<Puzzle>& puzzles() {
    static const std::vector<Puzzle> all = {
        {magic_star::kernel(), magic_star::families()},
        {sign_matrix::kernel(), sign_matrix::families()},
        {quento::kernel(), quento::families()},
        {princesses::kernel(), princesses::families()},
        {queens::kernel(), queens::families()},
        {uts::kernel(), uts::families()},
    };
    return all;
}

inline const Puzzle& puzzle(const std::string& name) {
    return detail::find_named("kernel", name, puzzles());
}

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
