#include <coppice/results/export/exporters.hpp>

namespace coppice::results {

std::string to_text(const Document& document) {
    std::string text;
    for (const Section& section : document.sections) {
        text += paragraph(section.title + " (" + section.subtitle + ')');
        for (const Table& table : section.tables) text += coppice::to_text(table, 4);
        for (const std::string& note : section.notes) text += paragraph(note, "  - ");
        text += paragraph(section.conclusion, "  ") + '\n';
    }
    text += paragraph(document.legend) + (document.warnings.empty() ? "" : "\n");
    for (const std::string& warning : document.warnings) text += paragraph(warning, "warning: ");
    return text;
}

}  // namespace coppice::results
