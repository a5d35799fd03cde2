// The search trees of one instance, as icicles: a node's width is the nodes in its subtree.
#include <coppice/base/units.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace coppice::results {
namespace {

// Boxes are left, right, top and bottom, in nodes and in levels.
class Icicle {
public:
    explicit Icicle(const std::vector<TreeColumn>& columns) : columns_(columns) {
        for (const TreeColumn& column : columns) {
            const double middle = nodes() + static_cast<double>(column.nodes) / 2;
            edges_.push_back(nodes() + static_cast<double>(column.nodes));
            if (column.solution_depth) solutions.push_back({middle, *column.solution_depth + 0.5});
        }
        divide(0, columns.size(), 0);
    }

    double nodes() const { return edges_.back(); }

    Values fruitful;  // with a solution below
    Values barren;
    Values fringe;  // reached by only a few of the nodes that were added up
    Values partings;
    Values solutions;

private:
    // These columns lie within one subtree as far down as `top`, and part at their least depth.
    void divide(std::size_t first, std::size_t end, std::uint64_t top) {
        if (first + 1 == end) return add_column(first, static_cast<double>(top));
        const auto least_depth = [this](std::size_t i) { return columns_[i].least_depth; };
        std::uint64_t parting = UINT64_MAX;
        for (std::size_t i = first + 1; i < end; ++i) parting = std::min(parting, least_depth(i));
        add_box(solid_for(first, end), first, end, static_cast<double>(top),
                static_cast<double>(parting));
        for (std::size_t next = first + 1; next <= end; ++next) {
            if (next < end && least_depth(next) > parting) continue;
            divide(std::exchange(first, next), next, parting);
        }
    }

    void add_column(std::size_t i, double top) {
        const TreeColumn& column = columns_[i];
        const double mean = static_cast<double>(column.sum_of_depths) /
                            std::max(static_cast<double>(column.nodes), 1.0);
        add_box(solid_for(i, i + 1), i, i + 1, top, mean + 1);
        add_box(fringe, i, i + 1, std::max(top, mean + 1),
                static_cast<double>(column.most_depth) + 1);
    }

    Values& solid_for(std::size_t first, std::size_t end) {
        const auto has_solution = [](const TreeColumn& one) {
            return one.solution_depth.has_value();
        };
        return std::ranges::any_of(std::span(columns_).subspan(first, end - first), has_solution)
                   ? fruitful
                   : barren;
    }

    void add_box(Values& boxes, std::size_t first, std::size_t end, double top, double bottom) {
        if (bottom <= top) return;
        boxes.push_back({edges_[first], edges_[end], top, bottom});
        const bool is_wide = 100 * (end - first) >= columns_.size();
        if (is_wide && &boxes != &fringe) partings.push_back(boxes.back());
    }

    const std::vector<TreeColumn>& columns_;
    std::vector<double> edges_{0};
};

struct DrawnTree {
    const DepthProfile* profile;
    Icicle icicle;
};

std::string boxes_in(std::string_view colour) {
    return fmt::format(
        "using 1:3:1:2:3:4 with boxxyerror linewidth 0.4 fillstyle solid border linecolor rgb '{}'",
        colour);
}

// Gives the command that draws it again, from the same data.
std::string add_icicle(Figure& figure, const Icicle& icicle) {
    Layers layers(figure);
    layers.add(icicle.fringe, boxes_in("#dcdcdc"), "the deepest nodes: left, right, top, bottom");
    layers.add(icicle.barren, boxes_in("#a3a3a3"), "with no solution");
    layers.add(icicle.fruitful, boxes_in("#56B4E9"), "with a solution");
    layers.add(
        icicle.partings,
        "using 1:3:1:2:3:4 with boxxyerror linewidth 0.6 fillstyle empty linecolor rgb 'white'",
        "outlines");
    layers.add(
        icicle.solutions,
        fmt::format(
            "using 1:2 with points pointtype 7 pointsize {} * marker_size linecolor rgb '#D55E00'",
            icicle.solutions.size() > 40 ? 0.35 : 0.7),
        "solutions: place, depth");
    return layers.command();
}

std::string heading_of(const DrawnTree& tree, std::size_t columns) {
    return fmt::format("{}: {}{} nodes", shortened(tree.profile->name(), columns),
                       tree.profile->complete ? "" : "its first ",
                       format_count(tree.icicle.nodes()));
}

// Labels 2 and 3 belong to one panel.
std::string label(int tag, std::string_view text, std::string_view where) {
    return fmt::format("set label {} {} at {} front\n", tag, gnuplot_text(text), where);
}

std::string never_entered(const DrawnTree& tree, const DrawnTree& largest) {
    const double share = tree.icicle.nodes() / largest.icicle.nodes();
    if (!tree.profile->complete || share > 0.6) return "";
    return label(
        3,
        fmt::format("never entered: {}{}",
                    largest.profile->complete && share > 0.001 ? "" : "over ",
                    format_percent(std::min(1 - share, 0.999))),
        fmt::format("graph {:.3f}, graph 0.5 center textcolor rgb '#555555'", (1 + share) / 2));
}

}  // namespace

Figures tree_figures(const PlotInput& input) {
    if (!input.profile) return {};
    std::vector<DrawnTree> trees;
    std::uint64_t levels = 1;
    for (const DepthProfile& depths : input.profile->depths) {
        if (!depths.tree || depths.tree->empty()) continue;
        trees.push_back({&depths, Icicle(*depths.tree)});
        levels = std::max(
            levels, std::ranges::max(*depths.tree, {}, &TreeColumn::most_depth).most_depth + 1);
    }
    if (trees.empty()) return {};
    std::vector<const DrawnTree*> rows;
    for (const DrawnTree& tree : trees)
        rows.insert(rows.end() - (tree.profile->without && !rows.empty() ? 1 : 0), &tree);
    const DrawnTree& largest = *std::ranges::max_element(
        trees, {}, [](const DrawnTree& tree) { return tree.icicle.nodes(); });

    const bool is_enlarged = trees.size() > 1 && !input.look.fits_column;
    const Frame frame = input.profile_title(trees.size() > 1 ? "search trees" : "search tree");
    const int width = input.look.fits_column ? column_width - 62 : is_enlarged ? 400 : 700;
    const int height = trees.size() == 1 ? 220 : trees.size() <= 4 ? 110 : 76;
    const int row_height = height + 32;
    Figure figure{.caption =
                      "Each box is a subtree, as wide as its nodes, below its parent. Blue holds a "
                      "solution, a dot "
                      "is one, and grey is work that found none. All trees on the left share one "
                      "scale, so the empty "
                      "part is how much a strategy saves. The instance is " +
                      input.profile->instance + '.'};
    begin(figure, frame, 62 + width + (is_enlarged ? width + 24 : 0),
          frame.headroom() + row_height * static_cast<int>(rows.size()) + 14);
    figure.script += fmt::format(
        "set multiplot\nunset key\nunset grid\nunset xtics\nunset border\nset yrange [{}:0]\n"
        "set object 1 rectangle from graph 0, 0 to graph 1, 1 behind fillstyle solid noborder "
        "fillcolor rgb '#f7f5ef'\n",
        levels);
    Box panel{.left = 52, .top = frame.headroom() + 30, .width = width, .height = height};
    for (const DrawnTree* tree : rows) {
        const std::string draw = add_icicle(figure, tree->icicle);
        const auto add_panel = [&](const Box& box, double nodes, const std::string& heading,
                                   const std::string& more) {
            place(figure, box);
            figure.script +=
                fmt::format("set xrange [0:{}]\n{}{}{}unset label\nunset ytics\n", nodes,
                            label(2, heading, "graph 0, graph 1 left offset 0, 0.7"), more, draw);
        };
        add_panel(panel, largest.icicle.nodes(),
                  heading_of(*tree, input.look.fits_column ? 20 : 36),
                  fmt::format("set ytics ('root' 0.5, '{}' {}) scale 0 font ',10'\n", levels - 1,
                              static_cast<double>(levels) - 0.5) +
                      never_entered(*tree, largest));
        if (is_enlarged && tree->icicle.nodes() < largest.icicle.nodes()) {
            add_panel(
                {panel.left + width + 24, panel.top, width, height}, tree->icicle.nodes(),
                fmt::format("the same, enlarged {}×",
                            format_significant(largest.icicle.nodes() / tree->icicle.nodes(), 2)),
                "");
        }
        panel.top += row_height;
    }
    figure.script += "unset multiplot\n";
    return {figure};
}

}  // namespace coppice::results
