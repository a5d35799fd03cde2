#include <coppice/results/tables/csv.hpp>
#include <coppice/results/tables/text.hpp>

namespace coppice::results {
namespace {

std::string plain(const JsonOut& value) {
    return value.is_string() ? value.get<std::string>() : dump(value);
}

std::string cell_of(const JsonOut& value) {
    if (value.is_object()) {
        std::string text;
        for (const auto& [name, member] : value.get_ref<const JsonOut::object_t&>()) {
            if (!member.is_null()) text += (text.empty() ? "" : " ") + name + '=' + plain(member);
        }
        return csv_text(text);
    }
    if (value.is_string()) return csv_text(plain(value));
    // R reads only the capitals as logical values; pandas and spreadsheets read them too.
    if (value.is_boolean()) return value.get<bool>() ? "TRUE" : "FALSE";
    const std::string number = dump(value);
    return number == "null" ? "" : number;
}

}  // namespace

std::string csv_header(const JsonOut& object) {
    std::string line;
    for (const auto& [name, value] : object.get_ref<const JsonOut::object_t&>()) {
        // Only a column named after a user's parameter can need the quotes.
        line += (name.find_first_of(",\"\r\n") == std::string::npos ? name : csv_text(name)) + ',';
    }
    line.back() = '\n';
    return line;
}

std::string csv_row(const JsonOut& object) {
    std::string line;
    for (const JsonOut& value : object) line += cell_of(value) + ',';
    line.back() = '\n';
    return line;
}

}  // namespace coppice::results
