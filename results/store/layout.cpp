#include <coppice/base/unicode.hpp>
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/layout.hpp>

#include <algorithm>
#include <locale>

namespace coppice::results {

std::filesystem::path file_of(const std::filesystem::path& folder, const std::string& instance,
                              std::string_view extension) {
    const auto is_allowed = [](char c) {
        return std::isalnum(c, std::locale::classic()) || c == '.' || c == '-' || c == '_';
    };
    if (instance.empty() || !std::ranges::all_of(instance, is_allowed)) {
        throw UserError("{} cannot name an instance: use only letters, digits and .-_",
                        quote(instance));
    }
    return folder / (instance + std::string(extension));
}

std::string text_of(const Manifest& manifest) {
    Json root{{"format", format_version}};
    write_json(JsonWriter{root}, manifest);
    return dump(root, 2) + '\n';
}

std::string text_of(const Record& record) {
    std::string line = dump(json_of(record)) + '\n';
    if (line.size() <= max_line_bytes) return line;
    // The measurement matters more than its text, and a line past the limit spoils the run.
    Record shorter = record;
    shorter.answer.reset();
    if (shorter.message) shorter.message = shorter.message->substr(0, 4096);
    return dump(json_of(shorter)) + '\n';
}

std::string text_of(const Calibration& calibration) { return dump(json_of(calibration)) + '\n'; }

std::string text_of(const StoredInstance& instance) { return dump(json_of(instance), 2) + '\n'; }

std::string text_of(const Profile& profile) { return dump(json_of(profile)) + '\n'; }

}  // namespace coppice::results
