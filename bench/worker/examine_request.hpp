// The request of `check`. It carries many instances, since a process costs more than a small
// search.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::bench {

struct Examined {
    struct Outcome {
        std::uint64_t finished = 0;    // searches
        std::uint64_t unfinished = 0;  // those that the time limit stopped, which prove nothing
        bool has_solution = false;
        std::optional<std::string> fault;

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
    bool every_strategy = true;  // or else only what it takes to judge an answer
    double search_seconds = 0;   // the time limit of one search
    std::string step_file;       // see steps.hpp
    CaseSettings settings;       // of the whole request

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("subjects", self.subjects);
        field("every_strategy", self.every_strategy);
        field("search_seconds", self.search_seconds);
        field("step_file", self.step_file);
        field("settings", self.settings);
    }
};

}  // namespace coppice::bench
