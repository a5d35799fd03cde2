// What a run stores of its untimed searches.
#pragma once

#include <coppice/base/text.hpp>
#include <coppice/parallel/analysis/outline.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/results/model/method.hpp>

#include <numeric>

namespace coppice::results {

struct RuleCounts {
    std::string rule;
    std::uint64_t tests = 0;
    std::vector<std::uint64_t> cuts_by_depth;

    std::uint64_t cuts() const { return std::reduce(cuts_by_depth.begin(), cuts_by_depth.end()); }
    bool operator==(const RuleCounts&) const = default;

    static void fields(auto& self, auto& field) {
        field("rule", self.rule);
        field("tests", self.tests);
        field("cuts_by_depth", self.cuts_by_depth);
    }
};

struct TreeColumn : detail::OutlineColumn {
    static void fields(auto& self, auto& field) {
        field("nodes", self.nodes);
        field("least_depth", self.least_depth);
        field("most_depth", self.most_depth);
        field("sum_of_depths", self.sum_of_depths);
        field("solution_depth", self.solution_depth);
    }
};

struct DepthProfile {
    std::string strategy;
    std::vector<std::uint64_t> nodes;  // by depth, from the root
    bool complete = true;              // false: only the first part of the tree was walked
    std::optional<std::vector<RuleCounts>> rules = std::nullopt;
    std::optional<std::vector<TreeColumn>> tree = std::nullopt;

    // A strategy is profiled with the most rules that its case turns on. A later profile of it may
    // lack these.
    std::optional<std::vector<std::string>> without = std::nullopt;

    std::string name() const {
        if (!without) return strategy;
        return strategy + " with " +
               (without->size() == 1 ? without->front() : counted(without->size(), "rule")) +
               " off";
    }
    bool operator==(const DepthProfile&) const = default;

    static void fields(auto& self, auto& field) {
        field("strategy", self.strategy);
        field("complete", self.complete);
        field("nodes", self.nodes);
        field("rules", self.rules);
        field("tree", self.tree);
        field("without", self.without);
    }
};

using detail::Span;

struct Timeline {
    Method method;
    double seconds = 0;
    bool complete = true;
    std::vector<Span> spans;

    bool operator==(const Timeline&) const = default;

    static void fields(auto& self, auto& field) {
        field(self.method);
        field("seconds", self.seconds);
        field("complete", self.complete);
        field("spans", self.spans);
    }
};

// profiles/INSTANCE.json: an untimed look at one instance of a case.
struct Profile {
    std::string case_name;
    std::string instance;
    std::vector<DepthProfile> depths;
    std::vector<Timeline> timelines;

    bool operator==(const Profile&) const = default;

    static void fields(auto& self, auto& field) {
        field("case", self.case_name);
        field("instance", self.instance);
        field("depths", self.depths);
        field("timelines", self.timelines);
    }
};

}  // namespace coppice::results
