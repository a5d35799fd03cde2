#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice {
namespace {

bool is_alphanumeric(char c) { return std::isalnum(c, std::locale::classic()); }

}  // namespace

std::string counted(WideCount count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) return fmt::format("{} {}", count, plural);
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    if (items.size() < 2) return items.empty() ? "" : items.front();
    const std::size_t first = items.size() > most ? most - 1 : items.size() - 1;
    return fmt::format(
        "{} and {}", fmt::join(items.begin(), items.begin() + first, ", "),
        items.size() > most ? fmt::format("{} more", items.size() - first) : items.back());
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return boost::replace_all_copy(std::string(text), from, to);
}

std::string lower_case(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    boost::split(pieces, text, [separator](char c) { return c == separator; });
    return pieces;
}

std::vector<std::string> parse_list(std::string_view text) {
    std::vector<std::string> items = split(text, ',');
    for (std::string& item : items) {
        item = std::string(trim(item));
        if (item.empty()) throw UserError("expected a value, found an empty one");
    }
    return items;
}

std::pair<std::string, std::string> parse_assignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw UserError("expected NAME=VALUE, found {}", quote(text));
    }
    return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

std::string without_comments(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        const std::string_view line =
            text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        if (!trim(line).starts_with('#')) kept += line;
        text.remove_prefix(line.size());
    }
    return kept;
}

std::string slug(std::string_view name) {
    std::string kept;
    for (const char c : name.substr(0, 60)) {
        if (is_alphanumeric(c) || c == '_') {
            kept += c;
        } else if (!kept.empty() && kept.back() != '-') {
            kept += '-';
        }
    }
    if (kept.ends_with('-')) kept.pop_back();
    return kept.empty() ? "x" : kept;
}

std::string shell_word(std::string_view word) {
    const auto is_plain = [](char c) {
        return is_alphanumeric(c) || std::string_view("_-+=.,/:%@").find(c) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
    return '\'' + replaced(word, "'", R"('\'')") + '\'';
}

std::string shell_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

}  // namespace coppice
