// The search trees of one instance, as icicles: a node's width is the nodes in its subtree.
#include <coppice/base/units.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/icicle.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct DrawnTree {
    const DepthProfile* profile;
    Icicle icicle;
};

constexpr std::string_view fruitful_colour = "#56B4E9";
constexpr std::string_view barren_colour = "#a3a3a3";
constexpr std::string_view solution_colour = "#D55E00";

std::string boxes_in(std::string_view colour, std::string_view fill = "solid border") {
    return fmt::format(
        "using 1:3:1:2:3:4 with boxxyerror linecolor rgb '{}' linewidth 0.5 fillstyle {}", colour,
        fill);
}

// The commands that draw it. Outlines would hide a tree that is squeezed into a strip.
struct Drawings {
    std::string plain;
    std::string outlined;
};

Drawings add_icicle(Figure& figure, const Icicle& icicle) {
    Layers layers(figure);
    layers.add(icicle.barren.fringe, boxes_in("#d6d6d6"),
               "deep and few, with no solution: left, right, top, bottom");
    layers.add(icicle.fruitful.fringe, boxes_in("#b5def5"), "deep and few, with a solution");
    layers.add(icicle.barren.solid, boxes_in(barren_colour), "with no solution");
    layers.add(icicle.fruitful.solid, boxes_in(fruitful_colour), "with a solution");
    layers.add(
        icicle.solutions,
        fmt::format(
            "using 1:2 with points pointtype 7 pointsize {} * marker_size linecolor rgb '{}'",
            icicle.solutions.size() > 40 ? 0.35 : 0.7, solution_colour),
        "solutions: place, depth");
    const std::string plain = layers.command();
    layers.add(icicle.outlines, boxes_in("white", "empty"), "outlines");
    return {plain, layers.command()};
}

std::string heading_of(const DrawnTree& tree, std::size_t columns) {
    return fmt::format("{}: {}{} nodes", shortened(tree.profile->name(), columns),
                       tree.profile->complete ? "" : "its first ",
                       format_count(tree.icicle.nodes()));
}

std::string label(std::string_view text, std::string_view how) {
    return fmt::format("set label {} at {} front\n", gnuplot_text(text), how);
}

std::string never_entered(const DrawnTree& tree, const DrawnTree& largest) {
    const double share = tree.icicle.nodes() / largest.icicle.nodes();
    if (!tree.profile->complete || share > 0.88) return "";
    const bool is_bound = !largest.profile->complete || share < 0.001;
    return label(
        fmt::format("{}{}{:.{}f}%", share < 0.55 ? "never entered: " : "",
                    !is_bound      ? ""
                    : share < 0.55 ? "over "
                                   : "≥",
                    100 * (1 - std::max(share, 0.001)), share < 0.05 ? 1 : 0),
        fmt::format("graph {:.3f}, graph 0.5 center textcolor rgb '#555555'", (1 + share) / 2));
}

// It stands beside the largest tree, which needs no enlarging.
std::string key() {
    const auto entry = [](std::string_view text, double height, int marker,
                          std::string_view colour) {
        return label(text, fmt::format("graph 1.1, graph {} left offset 1, 0 point pointtype {} "
                                       "pointsize 1.2 * marker_size linecolor rgb '{}'",
                                       height, marker, colour));
    };
    return entry("a subtree with a solution, as wide as its nodes", 0.8, 5, fruitful_colour) +
           entry("a subtree with none", 0.5, 5, barren_colour) +
           entry("a solution", 0.2, 7, solution_colour);
}

// A strategy without its rules comes before the same with them.
std::vector<DrawnTree> trees_in(const Profile& profile) {
    std::vector<DrawnTree> trees;
    for (const DepthProfile& depths : profile.depths) {
        if (!depths.tree || depths.tree->empty()) continue;
        const bool goes_before = depths.without && !trees.empty();
        trees.insert(trees.end() - (goes_before ? 1 : 0), {&depths, Icicle(*depths.tree)});
    }
    return trees;
}

}  // namespace

Figures tree_figures(const PlotInput& input) {
    if (!input.profile) return {};
    const std::vector<DrawnTree> trees = trees_in(*input.profile);
    if (trees.empty()) return {};
    const DrawnTree& largest = *std::ranges::max_element(
        trees, {}, [](const DrawnTree& tree) { return tree.icicle.nodes(); });
    std::uint64_t depth = 0;
    for (const DrawnTree& tree : trees) {
        depth = std::max(
            depth, std::ranges::max(*tree.profile->tree, {}, &TreeColumn::most_depth).most_depth);
    }

    const bool has_room = !input.look.fits_column;
    const Frame frame = input.profile_title(trees.size() > 1 ? "search trees" : "search tree");
    const int width = has_room ? 400 : column_width - 62;
    const int height = trees.size() <= 2 ? 130 : 80;
    const int row_height = height + 32;
    Figure figure{
        .caption =
            "Each box is a subtree, below its parent. Subtrees that are too small to draw are "
            "added up, "
            "and are pale where few nodes are so deep. The trees on the left share one scale and "
            "are "
            "packed to the left, so the empty part is what a strategy saves. The instance is " +
            input.profile->instance + '.'};
    begin(figure, frame, 62 + width + (has_room ? width + 24 : 0),
          frame.headroom() + row_height * static_cast<int>(trees.size()) + 14);
    figure.script += fmt::format(
        "set multiplot\nunset key\nunset grid\nunset xtics\nunset border\nset yrange [{}:0]\n"
        "set object 1 rectangle from graph 0, 0 to graph 1, 1 behind fillstyle solid noborder "
        "fillcolor rgb '#f7f5ef'\n",
        depth + 1);
    const std::string depth_ticks =
        fmt::format("set ytics ('root' 0.5, '{0}' {0}.5) scale 0 font ',10'\n", depth);
    const auto add_panel = [&](const Box& box, double nodes, const std::string& heading,
                               const std::string& commands) {
        place(figure, box);
        figure.script +=
            fmt::format("set xrange [0:{}]\n{}{}unset label\nunset ytics\n", nodes,
                        label(heading, "graph 0, graph 1 left offset 0, 0.7"), commands);
    };
    Box panel{.left = 52, .top = frame.headroom() + 30, .width = width, .height = height};
    for (const DrawnTree& tree : trees) {
        const Drawings drawings = add_icicle(figure, tree.icicle);
        const double enlargement = largest.icicle.nodes() / tree.icicle.nodes();
        add_panel(panel, largest.icicle.nodes(), heading_of(tree, has_room ? 36 : 20),
                  depth_ticks + never_entered(tree, largest) +
                      (has_room && &tree == &largest ? key() : "") +
                      (enlargement < 3 ? drawings.outlined : drawings.plain));
        if (has_room && enlargement > 1.1) {
            add_panel({panel.left + width + 24, panel.top, width, height}, tree.icicle.nodes(),
                      fmt::format("the same, enlarged {}×", format_significant(enlargement, 2)),
                      drawings.outlined);
        }
        panel.top += row_height;
    }
    figure.script += "unset multiplot\n";
    return {figure};
}

}  // namespace coppice::results
