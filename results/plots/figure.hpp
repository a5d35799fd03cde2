// A figure before gnuplot draws it, and the parts that every kind is built from.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::results {

// What goes around a figure's panels.
struct Frame {
    std::string title;         // may be empty
    bool fits_column = false;  // of a paper in two columns, at `column_width`

    // The height that the title takes.
    int headroom() const { return title.empty() ? 0 : 34; }
};

inline constexpr int column_width = 336;  // 3.5 inches

// Sizes are in pixels of the SVG; the other formats are scaled to match.
struct Figure {
    std::string variant;  // tells apart the figures of one kind and case
    std::string caption;  // how to read it
    int width = 0;
    int height = 0;
    std::string script;  // reads its data from the file that the variable `data` names
    std::string data;
    int blocks = 0;  // in the data
};

struct Style {
    std::string_view colour = "#777777";
    int marker = 0;  // none
    int dashes = 0;  // solid

    std::string options() const;
};

// A colour and a marker of its own for each place in a list.
Style style_at(std::size_t place);

int marker_after(int marker, std::size_t steps);

// Gives each strategy of a kernel its own colour and marker, in the order first asked for.
class Palette {
public:
    void add(const std::string& kernel, const std::string& strategy);
    Style style(const std::string& kernel, const std::string& strategy) const;

private:
    std::map<std::string, std::vector<std::string>> strategies_;
};

// Names are shortened to this many columns, and a figure grows to make room for them.
inline constexpr std::size_t longest_label = 64;

// Each name shortened, and no two alike: where the cut would hide what differs, the middle goes.
std::vector<std::string> labels_of(const std::vector<std::string>& names);

// At least the pixels that it takes.
int text_width(std::string_view text);

using Values = std::vector<std::vector<double>>;

// The `plot` command of one panel, whose blocks of data are added to the figure as it grows.
class Layers {
public:
    explicit Layers(Figure& figure) : figure_(&figure) {}

    // `how` is the rest of the clause, from `using` on. Without a title it stays out of the key.
    void add(const Values& rows, std::string_view how, std::string_view title = "");
    std::string command() const;

private:
    Figure* figure_;
    std::vector<std::string> clauses_;
};

struct Box {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};

// Sets the figure's size, wide enough for its title, and writes the title and shared settings.
void begin(Figure& figure, const Frame& frame, int width, int height);

// Places the next panel.
void place(Figure& figure, const Box& panel);

// Text beside the panel's left edge, at a height in the panel's own units.
void label_row(Figure& figure, std::string_view text, double y);

}  // namespace coppice::results
