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
constexpr std::string_view fringe_colour = "#d6d6d6";
constexpr std::string_view solution_colour = "#D55E00";

// The commands that draw it. Outlines would hide a tree that is squeezed into a strip.
struct Drawings {
    std::string plain;
    std::string outlined;
};

Drawings add_icicle(Figure& figure, const Icicle& icicle) {
    Layers layers(figure);
    const auto add_shape = [&](const std::vector<double>& reach, std::string_view colour,
                               std::string_view title) {
        layers.add(
            icicle.corners(reach),
            fmt::format(
                "using 1:2 with filledcurves closed linecolor rgb '{}' fillstyle solid noborder",
                colour),
            title);
    };
    add_shape(icicle.whole.fringe, fringe_colour, "the deepest nodes: place, depth");
    add_shape(icicle.whole.solid, barren_colour, "the tree");
    add_shape(icicle.fruitful.fringe, "#b5def5", "down to each solution");
    add_shape(icicle.fruitful.solid, fruitful_colour, "subtrees with a solution");
    layers.add(
        icicle.solutions,
        fmt::format(
            "using 1:2 with points pointtype 7 pointsize {} * marker_size linecolor rgb '{}'",
            icicle.solutions.size() > 40 ? 0.35 : 0.7, solution_colour),
        "solutions: place, depth");
    const std::string plain = layers.command();
    layers.add(
        icicle.boxes,
        "using 1:3:1:2:3:4 with boxxyerror linecolor rgb 'white' linewidth 0.5 fillstyle empty",
        "outlines: left, right, top, bottom");
    return {plain, layers.command()};
}

std::string heading_of(const DrawnTree& tree, std::size_t columns) {
    const double nodes = tree.icicle.nodes();
    return fmt::format("{}: {}{} node{}", shortened(tree.profile->name(), columns),
                       tree.profile->complete ? "" : "its first ", format_count(nodes),
                       nodes == 1 ? "" : "s");
}

std::string label(std::string_view text, std::string_view how) {
    return fmt::format("set label {} at {} front\n", gnuplot_text(text), how);
}

// In the empty part of the panel, with as many words as fit there.
std::string never_entered(const DrawnTree& tree, const DrawnTree& largest) {
    const double saved = 1 - tree.icicle.nodes() / largest.icicle.nodes();
    if (!tree.profile->complete || saved < 0.12) return "";
    std::string text = fmt::format("{:.{}f}%", 100 * std::min(saved, 0.999), saved > 0.95 ? 1 : 0);
    if (!largest.profile->complete || saved > 0.999) text.insert(0, "≥");
    if (saved > 0.45) text.insert(0, "never entered: ");
    return label(
        text, fmt::format("graph {:.3f}, graph 0.5 center textcolor rgb '#555555'", 1 - saved / 2));
}

// It stands beside the largest tree, which needs no enlarging.
std::string key(Goal goal) {
    const auto entry = [](std::string_view text, double height, int marker,
                          std::string_view colour) {
        return label(text, fmt::format("graph 1.1, graph {} left offset 1, 0 point pointtype {} "
                                       "pointsize 1.2 * marker_size linecolor rgb '{}'",
                                       height, marker, colour));
    };
    std::string_view solution = "a solution";
    if (goal == Goal::best) solution = "a new best solution";
    if (goal == Goal::count) solution = "a solution, or a node that counts for some";
    return entry(solution, 0.88, 7, solution_colour) +
           entry("a subtree that holds one", 0.63, 5, fruitful_colour) +
           entry("a subtree that holds none", 0.38, 5, barren_colour) +
           entry("pale: only a few nodes are so deep", 0.13, 5, fringe_colour);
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
    Figure figure{.caption =
                      "Each box is a subtree, as wide as its nodes. The trees on the left share "
                      "one scale, so the "
                      "empty part is how much a strategy saves. The instance is " +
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
                      (has_room && &tree == &largest ? key(input.results.info.goal) : "") +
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
