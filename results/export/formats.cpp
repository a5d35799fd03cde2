#include <coppice/results/export/exporters.hpp>
#include <coppice/results/export/formats.hpp>

namespace coppice::results {
namespace {

template <std::string (*set)(const Document&), NodeCounts counts = NodeCounts::rounded>
constexpr Format document_format(std::string_view name) {
    return {name, [](const Analysis& analysis) { return set(document_of(analysis, counts)); }};
}

constexpr auto formats = std::to_array<Format>({
    document_format<to_text>("text"),
    document_format<to_markdown>("markdown"),
    document_format<to_latex, NodeCounts::in_full>("latex"),
    {"csv", to_csv},
    {"json", to_json},
});

constexpr auto record_formats = std::to_array<RecordFormat>({
    {"csv", to_csv},
    {"gbench", to_gbench},
});

}  // namespace

std::span<const Format> all_formats() { return formats; }
std::span<const RecordFormat> all_record_formats() { return record_formats; }

}  // namespace coppice::results
