// The request of `check`. It carries many instances, since a process costs more than a small
// search.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::bench {

struct Blame {
    std::string what;
    std::vector<std::string>
        strategies;  // the one at fault, or the two that nothing decides between

    static void fields(auto& self, auto& field) {
        field("what", self.what);
        field("strategies", self.strategies);
    }
};

struct Examined {
    struct Outcome {
        std::uint64_t finished = 0;    // searches
        std::uint64_t unfinished = 0;  // those that the time limit stopped, which prove nothing
        bool has_solution = false;
        std::optional<Blame> fault;

        static void fields(auto& self, auto& field) {
            field("finished", self.finished);
            field("unfinished", self.unfinished);
            field("has_solution", self.has_solution);
            field("fault", self.fault);
        }
    };

    std::vector<Outcome> outcomes;  // of each subject, up to the first that has a fault

    static void fields(auto& self, auto& field) { field("outcomes", self.outcomes); }
};

struct Examine {
    static constexpr std::string_view name = "examine";
    using Reply = Examined;

    struct Subject {
        std::string instance;               // its text
        std::optional<bool> solvable;       // by the way it was generated
        std::optional<std::string> answer;  // what a program printed for it

        static void fields(auto& self, auto& field) {
            field("instance", self.instance);
            field("solvable", self.solvable);
            field("answer", self.answer);
        }
    };

    std::string kernel;
    std::vector<Subject> subjects;
    std::vector<std::string> suspects;   // the strategies to examine; with none, the answers are
    std::vector<std::string> dismissed;  // those that were found at fault, and are not asked again
    CaseSettings settings;               // of each search

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("subjects", self.subjects);
        field("suspects", self.suspects);
        field("dismissed", self.dismissed);
        field("settings", self.settings);
    }
};

}  // namespace coppice::bench
