// One source file for each format. formats.cpp lists them.
#pragma once

#include <coppice/results/export/document.hpp>

namespace coppice::results {

// For people. Text is never wider than the page.
std::string to_text(const Document& document);
std::string to_markdown(const Document& document);
std::string to_latex(const Document& document);

// For programs. Only JSON has room for the warnings.
std::string to_json(const Analysis& analysis);
std::string to_csv(const Analysis& analysis);

// A run's records. A limit or a failure is never exported as a time.
std::string to_csv(const Run& run);
std::string to_gbench(const Run& run);

}  // namespace coppice::results
