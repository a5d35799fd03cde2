// What an analysis says to a person, apart from how it is set: as text, Markdown or HTML.
#pragma once

#include <coppice/base/table.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/export/cells.hpp>

namespace coppice::results {

struct Section {
    std::string title;
    std::string subtitle;
    std::vector<Table> tables;
    std::vector<std::string> notes;
    std::string conclusion;
};

struct Document {
    std::vector<Section> sections;  // one for each case; then the gate's findings
    std::string legend;
    std::vector<std::string> warnings;
};

Document document_of(const Analysis& analysis, NodeCounts counts);

}  // namespace coppice::results
