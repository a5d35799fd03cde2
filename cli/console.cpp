#include <coppice/cli/console.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace coppice::cli {
namespace {

void check_output() {
    if (std::ferror(stdout) == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    check_output();
}

void flush_output() {
    std::fflush(stdout);
    check_output();
}

void print_error(std::string_view message) {
    std::fflush(stdout);
    const std::string line = std::string(message) + '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

std::string columns(std::vector<Row> rows, std::size_t indent) {
    if (rows.empty()) return "";
    std::vector<Column> left(rows.front().size());
    left.back().align = Align::prose;
    return to_text({.columns = std::move(left), .rows = std::move(rows)}, indent);
}

}  // namespace coppice::cli
