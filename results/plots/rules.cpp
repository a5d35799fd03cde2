// What each rule gains, and at which depths it cuts.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/plots/row_chart.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct GainKind {
    Effect RuleEffects::*effect;
    const char* title;
    double offset;  // from the rule's row
};

constexpr auto gain_kinds = std::to_array<GainKind>({{&RuleEffects::alone, "alone", 0.24},
                                                     {&RuleEffects::share, "share", 0},
                                                     {&RuleEffects::last, "added last", -0.24}});

Figure gains_figure(const PlotInput& input, const Ablation& ablation) {
    RowChart chart{input.title("what each rule gains", ablation.point->label)};
    std::vector<Mark> marks;
    for (const RuleEffects& rule : ablation.rules) {
        for (const GainKind& kind : gain_kinds) {
            const Effect& effect = rule.*kind.effect;
            if (!effect.factor) continue;
            marks.push_back({static_cast<double>(chart.rows.size()) - kind.offset, *effect.factor,
                             effect.interval, effect.bound, style_at(&kind - gain_kinds.data()),
                             kind.title});
        }
        chart.rows.push_back(rule.rule);
    }
    chart.rows = labels_of(chart.rows);
    chart.panels = {ratio_panel(gain_label(input.metric), marks)};
    chart.row_height = 54;
    return draw(
        chart,
        "Gains with 95% intervals; a rule to the right of the line helps. One that helps alone but "
        "not when added last is redundant. An arrow marks a bound: some searches were stopped.");
}

std::optional<Figure> cuts_figure(const PlotInput& input, const Ablation& ablation) {
    std::vector<Curve> curves;
    for (const RuleEffects& rule : ablation.rules) {
        if (!rule.counts) continue;
        curves.push_back(by_depth(rule.rule + (rule.counts->cuts() == 0 ? " (no cuts)" : ""),
                                  style_at(curves.size()), rule.counts->cuts_by_depth));
    }
    if (heights_of(curves, 1).empty()) return std::nullopt;
    const std::string what =
        (ablation.counted_whole_tree ? "" : "part of ") + ablation.counted_searches();
    Figure figure = draw(
        depth_chart(input.title("cuts at each depth, in " + what, ablation.point->label), "cuts",
                    std::move(curves)),
        "Every rule is on, so each sees only the nodes that the earlier rules let through. Cuts "
        "near the root save the most.");
    figure.variant = "cuts";
    return figure;
}

}  // namespace

Figures rules_figures(const PlotInput& input) {
    if (input.ablations.empty()) return {};
    const Ablation& ablation = deciding_ablation(input.ablations);
    Figures figures{gains_figure(input, ablation)};
    if (std::optional<Figure> cuts = cuts_figure(input, ablation)) figures.push_back(*cuts);
    return figures;
}

}  // namespace coppice::results
