// What a comparison says to a person, apart from how it is set: as text, Markdown or HTML.
#pragma once

#include <string>
#include <vector>

namespace coppice::results {

// A row of one cell is a heading for the rows below it.
using Row = std::vector<std::string>;

// The first column holds names, and a last one called "verdict" words; the others hold numbers.
struct Table {
    std::string caption;
    Row header;
    std::vector<Row> rows;
};

// One case.
struct Section {
    std::string title;
    std::string subtitle;
    std::vector<Table> tables;
    std::vector<std::string> notes;
    std::string conclusion;
};

struct Document {
    std::vector<Section> sections;
    std::string legend;
    std::vector<std::string> warnings;
};

// Never wider than 100 columns.
std::string to_text(const Document& document);
std::string to_markdown(const Document& document);
std::string to_html(const Table& table);

}  // namespace coppice::results
