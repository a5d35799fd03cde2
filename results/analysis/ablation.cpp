#include <coppice/results/analysis/ablation.hpp>
#include <coppice/results/analysis/subsets.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace coppice::results {
namespace {

// Every effect is a weighted sum of the subsets' logarithms, taken for each instance. A gain has a
// positive weight on the subset that lacks the rule.
using Weights = std::map<RuleSet, double>;

// What each subset measured on one instance, or in one round of the only instance.
using Block = std::map<RuleSet, Sample>;

struct Study {
    Subsets subsets;
    const Metric* metric = nullptr;
    std::vector<Block> blocks;
    double drift = 1;
};

std::vector<Block> blocks_by_round(const Subsets& subsets, const std::string& instance) {
    std::set<int> rounds;
    for (const auto& [on, series] : subsets.series) {
        for (const auto& round : series->cells.at(instance).rounds) rounds.insert(round.first);
    }
    std::vector<Block> blocks;
    for (const int round : rounds) {
        Block block;
        for (const auto& [on, series] : subsets.series) {
            // A stopped cell is not run again, and its bound stands for every round.
            const Cell& cell = series->cells.at(instance);
            if (cell.overall.is_stopped()) {
                block[on] = cell.overall;
            } else if (cell.rounds.contains(round)) {
                block[on] = cell.rounds.at(round);
            }
        }
        if (block.size() == subsets.series.size()) blocks.push_back(std::move(block));
    }
    return blocks;
}

// Only instances that every subset has measured, and none has failed on.
std::vector<Block> blocks_of(const Subsets& subsets, Ablation& ablation) {
    std::vector<Block> blocks;
    std::string last_instance;
    for (const auto& [instance, own] : ablation.all_on->cells) {
        Block block;
        for (const auto& [on, series] : subsets.series) {
            ablation.has_failures |= series->is_disqualified();
            const auto cell = series->cells.find(instance);
            if (cell == series->cells.end() || cell->second.overall.has_failed()) break;
            block[on] = cell->second.overall;
            ablation.has_stops |= block[on].is_stopped();
        }
        if (block.size() < subsets.series.size()) continue;
        blocks.push_back(std::move(block));
        last_instance = instance;
    }
    ablation.by_round = blocks.size() == 1;
    return ablation.by_round ? blocks_by_round(subsets, last_instance) : blocks;
}

// A stopped search would have cost more, which moves the sum in the direction of its weight.
Effect effect_of(const Weights& weights, const Study& study, const Metric& metric) {
    GeometricMean mean;
    bool may_be_more = false;
    bool may_be_less = false;
    for (const Block& block : study.blocks) {
        double sum = 0;
        for (const auto& [on, weight] : weights) {
            const auto sample = block.find(on);
            if (sample == block.end()) return {};
            const std::optional<double> value = sample->second.values[metric];
            if (!value) return {.bound = Bound::mixed};
            sum += weight * std::log(*value);
            if (sample->second.is_stopped()) (weight > 0 ? may_be_more : may_be_less) = true;
        }
        mean.add(std::exp(sum));
    }
    if (may_be_more && may_be_less) return {.bound = Bound::mixed};
    const double drift = metric.is_time ? study.drift : 1;
    const bool could_vanish = mean.value() > 1 ? may_be_less : may_be_more;
    return {mean.value(), mean.interval(drift),
            may_be_more   ? Bound::at_least
            : may_be_less ? Bound::at_most
                          : Bound::exact,
            could_vanish ? 1 : mean.p_value(least_effect * drift)};
}

Effect effect_of(const Weights& weights, const Study& study) {
    return effect_of(weights, study, *study.metric);
}

Weights gain_of(RuleSet rule, RuleSet others) { return {{others, 1}, {others | rule, -1}}; }

// The rule's gain when it is added, averaged over every order of adding the rules.
Weights shapley_weights(RuleSet rule, const Subsets& subsets) {
    const auto count = static_cast<double>(subsets.rules.size());
    Weights weights;
    for (const auto& entry : subsets.series) {
        const RuleSet others = entry.first;
        if ((others & rule) != 0) continue;
        const double before = std::popcount(others);
        const double weight =
            std::tgamma(before + 1) * std::tgamma(count - before) / std::tgamma(count + 1);
        weights[others] = weight;
        weights[others | rule] = -weight;
    }
    return weights;
}

// Whether the rule clearly gains less beside the others than alone, and under half as much.
bool loses_its_gain(RuleSet rule, RuleSet others, const Study& study) {
    if (others == 0) return false;
    Weights shortfall{{0, 0.5}, {rule, -0.5}, {others, -1}, {others | rule, 1}};
    return effect_of(shortfall, study).verdict() == Verdict::faster;
}

Ablation ablation_of(const Point& point, Study& study) {
    const Subsets& subsets = study.subsets;
    Ablation ablation{&point, subsets.series.at(subsets.all()), study.metric};
    study.blocks = blocks_of(subsets, ablation);
    for (const auto& [on, series] : subsets.series) {
        ablation.timed_apart |=
            study.metric->is_time && were_timed_apart(*series, *ablation.all_on);
        ablation.timed_unalike |=
            study.metric->is_time && were_timed_unalike(*series, *ablation.all_on);
    }
    if (ablation.timed_apart) study.drift = ablation.all_on->drift;
    ablation.pairs = study.blocks.size();
    ablation.whole = effect_of(gain_of(subsets.all(), 0), study);
    ablation.has_every_subset = subsets.series.size() - 1 == subsets.all();
    for (std::size_t i = 0; i < subsets.rules.size(); ++i) {
        const RuleSet rule = RuleSet{1} << i;
        RuleEffects& effects = ablation.rules.emplace_back(
            RuleEffects{subsets.rules[i], effect_of(gain_of(rule, 0), study),
                        effect_of(gain_of(rule, subsets.all() ^ rule), study)});
        if (!ablation.has_every_subset) continue;
        const Weights weights = shapley_weights(rule, subsets);
        effects.share = effect_of(weights, study);
        effects.node_share = effect_of(weights, study, nodes_metric);
    }
    return ablation;
}

void correct_together(std::vector<Ablation>& ablations) {
    std::vector<double*> p_values;
    for (Ablation& ablation : ablations) {
        for (RuleEffects& rule : ablation.rules) {
            for (Effect* effect : {&rule.alone, &rule.last, &rule.share}) {
                if (ablation.has_failures || ablation.timed_unalike) effect->adjusted_p = 1;
                p_values.push_back(&effect->adjusted_p);
            }
        }
    }
    holm(p_values);
}

void give_role(RuleEffects& effects, RuleSet rule, const Study& study) {
    const auto gains = [](const Effect& effect) { return effect.verdict() == Verdict::faster; };
    const auto loses = [](const Effect& effect) { return effect.verdict() == Verdict::slower; };
    const std::vector<std::string>& names = study.subsets.rules;
    if (gains(effects.alone) && !gains(effects.last) &&
        loses_its_gain(rule, study.subsets.all() ^ rule, study)) {
        effects.role = Role::redundant;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const RuleSet other = RuleSet{1} << i;
            if (other != rule && loses_its_gain(rule, other, study)) {
                effects.made_redundant_by.push_back(names[i]);
            }
        }
    } else if (gains(effects.last) || (gains(effects.share) && effects.last.factor > 1)) {
        effects.role = Role::pays;
    } else if (loses(effects.last) || (loses(effects.share) && effects.last.factor < 1)) {
        effects.role = Role::costs;
    }
}

void add_to(std::optional<RuleCounts>& sum, const RuleCounts& more) {
    if (!sum) sum = RuleCounts{more.rule};
    sum->tests += more.tests;
    std::vector<std::uint64_t>& cuts = sum->cuts_by_depth;
    cuts.resize(std::max(cuts.size(), more.cuts_by_depth.size()));
    std::ranges::transform(more.cuts_by_depth, cuts, cuts.begin(), std::plus());
}

void add_counts(Ablation& ablation, const std::vector<Profile>& profiles) {
    if (!ablation.all_on->method.is_of_this_build()) return;  // only this build is profiled
    for (const Profile& profile : profiles) {
        const auto depths = std::ranges::find(profile.depths, ablation.all_on->method.strategy,
                                              &DepthProfile::strategy);
        if (!ablation.all_on->cells.contains(profile.instance)) continue;
        if (depths == profile.depths.end() || !depths->rules) continue;
        ablation.counted_on.push_back(profile.instance);
        ablation.counted_whole_tree &= depths->complete;
        for (RuleEffects& effects : ablation.rules) {
            const auto counts = std::ranges::find(*depths->rules, effects.rule, &RuleCounts::rule);
            if (counts != depths->rules->end()) add_to(effects.counts, *counts);
        }
    }
}

std::vector<std::string> rules_in(const CaseInfo& info) {
    std::vector<std::string> rules;
    for (const Idea& idea : info.ideas) {
        if (idea.option) rules.push_back(*idea.option);
    }
    return rules;
}

}  // namespace

Verdict Effect::verdict() const { return verdict_of(adjusted_p, factor); }

std::vector<Ablation> ablations_of(const CaseResults& results, const std::vector<Profile>& profiles,
                                   const Metric& metric) {
    std::vector<Study> studies;
    std::vector<Ablation> ablations;
    for (const Point& point : results.points) {
        for (Subsets& subsets : subsets_among(point.series, rules_in(results.info))) {
            if (subsets.series.at(0)->is_superseded) continue;
            ablations.push_back(
                ablation_of(point, studies.emplace_back(Study{std::move(subsets), &metric})));
            add_counts(ablations.back(), profiles);
        }
    }
    correct_together(ablations);
    for (std::size_t i = 0; i < ablations.size(); ++i) {
        RuleSet rule = 1;
        for (RuleEffects& effects : ablations[i].rules) {
            give_role(effects, std::exchange(rule, rule << 1), studies[i]);
        }
    }
    return ablations;
}

const Ablation& deciding_ablation(const std::vector<Ablation>& ablations) {
    return *std::ranges::max_element(ablations, {}, [](const Ablation& ablation) {
        const auto has_share = [](const RuleEffects& rule) {
            return rule.share.interval.has_value();
        };
        return std::tuple(std::ranges::all_of(ablation.rules, has_share),
                          ablation.whole.interval.has_value(), ablation.point);
    });
}

}  // namespace coppice::results
