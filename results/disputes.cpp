#include <coppice/results/disputes.hpp>

#include <map>
#include <string_view>
#include <utility>

namespace coppice::results {
namespace {

bool shows_a_solution(const Record& record) {
    return record.verified && record.solutions > 0U &&
           (record.goal == "first" || record.goal == "any");
}

}  // namespace

std::vector<Dispute> disputes_in(const Run& run) {
    std::map<std::pair<std::string_view, std::string_view>, const Record*> witnesses;
    for (const Record& record : run.records) {
        if (record.status != Status::complete) continue;
        const Record*& witness = witnesses[{record.key.case_name, record.key.instance}];
        if (witness == nullptr || shows_a_solution(record)) witness = &record;
    }
    std::vector<Dispute> disputes;
    for (const Record& record : run.records) {
        if (record.status != Status::complete) continue;
        const Record* witness = witnesses.at({record.key.case_name, record.key.instance});
        if (record.solutions != witness->solutions || record.objective != witness->objective) {
            disputes.push_back({&record, witness, shows_a_solution(*witness)});
        }
    }
    return disputes;
}

}  // namespace coppice::results
