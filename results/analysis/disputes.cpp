#include <coppice/results/analysis/disputes.hpp>

#include <map>
#include <string_view>
#include <utility>

namespace coppice::results {
namespace {

bool shows_a_solution(const Record& record) {
    const GoalTraits& goal = traits_of(record.goal);
    return record.verified && record.solutions > 0U && goal.keeps_solution && !goal.has_objective;
}

}  // namespace

std::vector<Dispute> disputes_in(const Run& run) {
    std::map<std::pair<std::string_view, std::string_view>, const Record*> witnesses;
    for (const Record& record : run.records) {
        if (!record.is_complete()) continue;
        const Record*& witness = witnesses[{record.case_name, record.instance}];
        if (witness == nullptr || shows_a_solution(record)) witness = &record;
    }
    std::vector<Dispute> disputes;
    for (const Record& record : run.records) {
        if (!record.is_complete()) continue;
        const Record* witness = witnesses.at({record.case_name, record.instance});
        if (record.solutions != witness->solutions || record.objective != witness->objective) {
            disputes.push_back({&record, witness, shows_a_solution(*witness)});
        }
    }
    return disputes;
}

}  // namespace coppice::results
