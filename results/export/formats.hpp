// The formats of `compare` and of `export`. The first of each is the default.
#pragma once

#include <coppice/results/analysis/analysis.hpp>

#include <span>

namespace coppice::results {

struct Format {
    std::string_view name;
    std::string (*of_analysis)(const Analysis&);
};

struct RecordFormat {
    std::string_view name;
    std::string (*of_run)(const Run&);
};

std::span<const Format> all_formats();
std::span<const RecordFormat> all_record_formats();

}  // namespace coppice::results
