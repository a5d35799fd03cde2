#include <coppice/base/unicode.hpp>
#include <coppice/results/plots/figure.hpp>
#include <coppice/results/plots/gnuplot.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace coppice::results {
namespace {

// Okabe and Ito's colours, which the colour-blind can tell apart, with a darker yellow for white
// paper. There is one more marker than colours, so 72 strategies pass before a style repeats.
constexpr std::array<std::string_view, 8> colours{"#000000", "#0072B2", "#D55E00", "#009E73",
                                                  "#CC79A7", "#E69F00", "#56B4E9", "#B8A900"};
constexpr std::array markers{7, 5, 9, 13, 11, 6, 4, 8, 12};
constexpr std::array dash_patterns{"solid", "(9,4)",         "(2,3)",  "(9,3,2,3)",
                                   "(4,8)", "(9,3,2,3,2,3)", "(18,4)", "(2,2,2,8)"};

constexpr std::size_t longest_title = 110;

constexpr std::string_view shared_settings = R"(set border 3 linecolor rgb '#555555'
set tics out nomirror scale 0.6 textcolor rgb '#222222'
set grid xtics ytics back linetype 1 linecolor rgb '#e6e6e6'
set errorbars 1.0 dashtype solid
set pointintervalbox 1e-6  # a white disc on each error bar; to gnuplot 5.4, 0 means full size
set clip two
)";

// Its start, and then from just before where it parts from the name most like it.
std::string label_among(const std::string& name, const std::vector<std::string>& names) {
    constexpr std::size_t head_columns = 24;
    constexpr std::size_t context_bytes = 12;
    std::string plain = shortened(name, longest_label);
    std::size_t shared = 0;
    for (const std::string& other : names) {
        if (other == name || shortened(other, longest_label) != plain) continue;
        shared =
            std::max<std::size_t>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    }
    if (shared <= head_columns + context_bytes) return plain;
    std::size_t start = 0;
    while (start < shared - context_bytes)
        start += first_character(std::string_view(name).substr(start)).bytes;
    return shortened(name, head_columns) +
           shortened(name.substr(start), longest_label - head_columns);
}

}  // namespace

std::string Style::options() const {
    const std::string line =
        fmt::format("linecolor rgb '{}' linewidth {} dashtype {}", colour, marker == 0 ? 1 : 1.6,
                    dash_patterns[dashes % dash_patterns.size()]);
    return marker == 0 ? line : fmt::format("{} pointtype {} pointsize marker_size", line, marker);
}

Style style_at(std::size_t place) {
    return {colours[place % colours.size()], markers[place % markers.size()]};
}

int marker_after(int marker, std::size_t steps) {
    return markers[(std::ranges::find(markers, marker) - markers.begin() + steps) % markers.size()];
}

void Palette::add(const std::string& kernel, const std::string& strategy) {
    std::vector<std::string>& known = strategies_[kernel];
    if (std::ranges::find(known, strategy) == known.end()) known.push_back(strategy);
}

Style Palette::style(const std::string& kernel, const std::string& strategy) const {
    const auto known = strategies_.find(kernel);
    if (known == strategies_.end()) return {};
    return style_at(std::ranges::find(known->second, strategy) - known->second.begin());
}

std::vector<std::string> labels_of(const std::vector<std::string>& names) {
    std::vector<std::string> labels;
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
        const std::string label = label_among(name, names);
        const int use = ++uses[label];
        labels.push_back(use == 1 ? label : fmt::format("{} ({})", label, use));
    }
    return labels;
}

int text_width(std::string_view text) {
    // Fonts vary, so this errs wide: most of all for capitals and the broad letters.
    const auto is_broad = [](char c) {
        return (c >= '@' && c <= 'Z') || c == 'm' || c == 'w' || c == '%' || c == '#' || c == '&';
    };
    return static_cast<int>(7.4 * static_cast<double>(display_width(text))) +
           5 * static_cast<int>(std::ranges::count_if(text, is_broad));
}

void Layers::add(const Values& rows, std::string_view how, std::string_view title) {
    if (rows.empty()) return;
    const int block = figure_->blocks++;
    figure_->data += fmt::format("# index {}: {}\n", block, printable(title));
    for (const auto& row : rows) figure_->data += fmt::format("{:.15g}\n", fmt::join(row, " "));
    figure_->data += "\n\n";
    clauses_.push_back(fmt::format("data index {} {} {}", block, how,
                                   title.empty() ? "notitle" : "title " + gnuplot_text(title)));
}

std::string Layers::command() const {
    if (clauses_.empty()) return "plot NaN notitle\n";
    return fmt::format("plot {}\n", fmt::join(clauses_, ", \\\n     "));
}

void begin(Figure& figure, const Frame& frame, int width, int height) {
    const std::string heading = shortened(frame.title, longest_title);
    figure.width = std::max(width, 28 + text_width(heading) * 9 / 8);
    figure.height = height;
    figure.script += shared_settings;
    if (heading.empty()) return;
    figure.script += fmt::format("set label 1 {} at screen {:.4f}, screen {:.4f} left font ',14'\n",
                                 gnuplot_text(heading), 14.0 / figure.width, 1 - 20.0 / height);
}

void place(Figure& figure, const Box& panel) {
    const double width = figure.width;
    const double height = figure.height;
    figure.script += fmt::format(
        "set lmargin at screen {:.4f}; set rmargin at screen {:.4f}\n"
        "set tmargin at screen {:.4f}; set bmargin at screen {:.4f}\n",
        panel.left / width, (panel.left + panel.width) / width, 1 - panel.top / height,
        1 - (panel.top + panel.height) / height);
}

void label_row(Figure& figure, std::string_view text, double y) {
    figure.script += fmt::format("set label {} at graph 0, first {} right offset -1, 0\n",
                                 gnuplot_text(text), y);
}

}  // namespace coppice::results
