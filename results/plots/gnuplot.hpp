// Talking to gnuplot, without a shell and without the user's own settings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::results {

// A gnuplot expression whose value is this text, and which runs nothing whatever the text is.
std::string gnuplot_text(std::string_view text);

// The scripts are file names in `directory`. Throws UserError if gnuplot is missing or fails.
void run_gnuplot(const std::filesystem::path& directory, const std::vector<std::string>& scripts);

}  // namespace coppice::results
