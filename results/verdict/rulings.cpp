#include <coppice/results/verdict/rulings.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

// The evidence on one case, and the measurement that each claim came from.
class Docket {
public:
    void add(Record& record, Run& run) {
        const auto [place, is_new] = places_.try_emplace(record.instance, instances_.size());
        if (is_new) open(record, run);
        enter(place->second, claim_of(record), record);
    }

    void note_rulings() const {
        const std::vector<Rulings> rulings = rule(instances_);
        for (const auto& [measured, instance, claim] : entries_) {
            note_ruling(*measured, rulings[instance][claim]);
        }
    }

private:
    // Records are worth comparing even if their instance's file is gone.
    void open(const Record& record, Run& run) {
        instances_.emplace_back();
        const auto stored = run.instances.find(record.instance);
        if (stored == run.instances.end()) return;
        instances_.back().promises = stored->second.promises;
        for (Reference& one : stored->second.references) {
            enter(instances_.size() - 1, claim_of(one.method, record.goal, one, one.sitting), one);
        }
    }

    void enter(std::size_t instance, const std::optional<Claim>& claim, Measurement& measured) {
        if (claim) entries_.emplace_back(&measured, instance, instances_[instance].add(*claim));
    }

    std::map<std::string_view, std::size_t> places_;
    std::vector<Evidence> instances_;
    std::vector<std::tuple<Measurement*, std::size_t, std::size_t>> entries_;
};

}  // namespace

void note_ruling(Measurement& measured, const Ruling& ruling) {
    const RecordStatus own = measured.own_status();
    const bool is_overruled = ruling.fault && own != RecordStatus::wrong_answer;
    measured.status = is_overruled ? RecordStatus::wrong_answer : own;
    measured.ended = is_overruled ? std::optional(own) : std::nullopt;
    measured.message = ruling.fault ? ruling.fault : ruling.dispute;
    measured.disputed = ruling.dispute.has_value();
    measured.vouched_by = ruling.voucher;
}

void rule_on(Run& run) {
    std::map<std::string_view, Docket> cases;
    for (Record& record : run.records) cases[record.case_name].add(record, run);
    for (const auto& [name, docket] : cases) docket.note_rulings();
}

bool has_findings(const Run& run) {
    const auto is_finding = [](const Record& record) {
        return record.is_wrong_or_disputed() || record.status == RecordStatus::crash;
    };
    return std::ranges::any_of(run.records, is_finding) ||
           std::ranges::any_of(run.instances, [](const auto& instance) {
               return std::ranges::any_of(instance.second.references,
                                          &Reference::is_wrong_or_disputed);
           });
}

}  // namespace coppice::results
