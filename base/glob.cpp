#include <coppice/base/glob.hpp>

#include <glob.h>

#include <string_view>

namespace coppice {

namespace fs = std::filesystem;

std::set<fs::path> files_matching(const fs::path& folder, const std::string& pattern) {
    if (std::error_code unreadable; fs::exists(folder / pattern, unreadable)) {
        return {folder / pattern};
    }
    std::string literal_folder;
    for (const char c : folder.string()) {
        if (std::string_view("*?[\\").find(c) != std::string_view::npos) literal_folder += '\\';
        literal_folder += c;
    }
    glob_t found{};
    glob((fs::path(literal_folder) / pattern).c_str(), GLOB_NOSORT, nullptr, &found);
    std::set<fs::path> files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return files;
}

}  // namespace coppice
