// When each worker of one search was busy.
#include <coppice/base/text.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/plots/scale.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

constexpr int most_lanes = 512;

int lanes_of(const Timeline& timeline) {
    int lanes = timeline.method.workers();
    for (const Span& span : timeline.spans) lanes = std::max(lanes, span.worker + 1);
    return std::min(lanes, most_lanes);
}

double length_of(const Timeline& timeline) {
    double length = timeline.seconds;
    for (const Span& span : timeline.spans) length = std::max(length, span.end);
    return length;
}

std::string heading_of(const Timeline& timeline) {
    double busy = 0;
    for (const Span& span : timeline.spans) busy += std::max(span.end - span.start, 0.0);
    const double available = std::max(length_of(timeline) * lanes_of(timeline), 1e-12);
    // Only the strategy is cut, as the engine is what tells one timeline from the next.
    Method method = timeline.method;
    method.strategy = shortened(method.strategy, longest_label);
    return fmt::format("{}: busy {:.0f}%, {}{}", describe(method), 100 * busy / available,
                       counted(timeline.spans.size(), "task"),
                       timeline.complete ? "" : ", stopped early");
}

// Lanes count down from `top`. What is closer than `grain` could not be told apart, and is joined.
void add_lanes(Layers& layers, const Timeline& timeline, Style style, double top, double grain) {
    const auto box = [&](int worker, double start, double end) {
        return std::vector{start, end, top - worker - 0.9, top - worker - 0.1};
    };
    std::vector<Span> spans = timeline.spans;
    std::erase_if(spans, [](const Span& span) { return span.worker >= most_lanes; });
    std::ranges::sort(spans, {},
                      [](const Span& span) { return std::pair(span.worker, span.start); });

    Values idle;
    Values busy;
    Values handovers;
    for (int worker = 0; worker < lanes_of(timeline); ++worker) {
        idle.push_back(box(worker, 0, length_of(timeline)));
    }
    const auto continues = [&](const Values& boxes, const std::vector<double>& next,
                               double within) {
        return !boxes.empty() && boxes.back()[2] == next[2] && next[0] - boxes.back()[1] < within;
    };
    for (const Span& span : spans) {
        const auto next = box(span.worker, span.start, span.end);
        if (continues(busy, next, grain)) {
            busy.back()[1] = std::max(busy.back()[1], span.end);
        } else {
            busy.push_back(next);
        }
        const auto mark = box(span.worker, span.start, span.start);
        if (span.from && !continues(handovers, mark, 8 * grain)) handovers.push_back(mark);
    }
    const auto boxes = [](std::string_view colour) {
        return fmt::format(
            "using 1:3:1:2:3:4 with boxxyerror fillstyle solid noborder fillcolor rgb '{}'",
            colour);
    };
    layers.add(idle, boxes("#dddddd"), "idle: start, end, bottom, top");
    layers.add(busy, boxes(style.colour), "busy: start, end, bottom, top");
    layers.add(handovers, "using 1:3:(0):(0.35) with vectors nohead linecolor rgb 'white'",
               "hand-overs");
}

}  // namespace

Figures timeline_figures(const PlotInput& input) {
    if (!input.profile || input.profile->timelines.empty()) return {};
    const std::vector<Timeline>& timelines = input.profile->timelines;
    double length = 0;
    int lanes = 0;
    int width = input.look.fits_column ? column_width - 130 : 600;
    for (const Timeline& timeline : timelines) {
        length = std::max(length, length_of(timeline));
        lanes += lanes_of(timeline);
        width = std::max(width, text_width(heading_of(timeline)));
    }
    // Heights are in lanes, which get thinner as there are more of them.
    const double lane_height = std::clamp(480.0 / lanes, 2.0, 20.0);
    const double heading_height = 30 / lane_height;
    const double depth = lanes + heading_height * static_cast<double>(timelines.size()) + 0.3;
    const Frame frame = input.profile_title("workers over time");
    const Box panel{.left = 96,
                    .top = 2 + frame.headroom(),
                    .width = width,
                    .height = static_cast<int>(depth * lane_height)};

    Figure figure{.caption =
                      "One untimed search. Colour is busy and grey is idle; a white notch is "
                      "a task taken over from another worker."};
    begin(figure, frame, panel.left + width + 34, panel.top + panel.height + 60);
    place(figure, panel);
    Layers layers(figure);
    double top = 0;
    for (const Timeline& timeline : timelines) {
        top -= heading_height;
        figure.script += fmt::format("set label {} at graph 0, first {} left front\n",
                                     gnuplot_text(heading_of(timeline)), top + heading_height / 3);
        const int stride = static_cast<int>(16 / lane_height) + 1;
        for (int worker = 0; worker < lanes_of(timeline); worker += stride) {
            label_row(figure, fmt::format("worker {}", worker), top - worker - 0.5);
        }
        add_lanes(layers, timeline, input.style(timeline.method), top, length / 2000);
        top -= lanes_of(timeline);
    }
    figure.script += fmt::format(
        "unset key\nunset grid\nunset ytics\nset border 1\nset yrange [{}:0]\n{}{}", -depth,
        settings_of(
            thinned(scale_from_zero("time since the search began", length, spell_seconds), width),
            'x'),
        layers.command());
    return {figure};
}

}  // namespace coppice::results
