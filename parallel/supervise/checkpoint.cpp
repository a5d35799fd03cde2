#include <coppice/parallel/core/words.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>

#include <array>
#include <charconv>

namespace coppice::detail {
namespace {

constexpr std::string_view first_words = "coppice checkpoint ";

[[noreturn]] void throw_damaged(const std::string& how) {
    throw BadCheckpoint("it is damaged: " + how);
}

// Signed, so that "no end" is -1 and not twenty digits.
std::string as_numbers(std::string_view words) {
    std::string text;
    while (!words.empty()) {
        text += std::to_string(static_cast<std::int64_t>(take_word(words)));
        if (!words.empty()) text += ' ';
    }
    return text;
}

template <class Number>
Number as_number(std::string_view text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) throw_damaged("a number is malformed");
    return number;
}

// Returns the text before the separator, and removes both.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::string as_words(std::string_view numbers) {
    std::string words;
    while (!numbers.empty()) put_word(words, as_number<std::int64_t>(take_until(numbers, ' ')));
    return words;
}

std::string_view take_field(std::string_view& text, const std::string& name) {
    std::string_view line = take_until(text, '\n');
    if (take_until(line, ' ') != name) throw_damaged("the line '" + name + "' is missing");
    return line;
}

}  // namespace

std::string checksum_of(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), hash, 16).ptr};
}

std::string format_checkpoint(const Checkpoint& checkpoint) {
    std::string text = std::string(first_words) + std::to_string(checkpoint_format) + '\n';
    const auto add = [&text](const std::string& name, const std::string& value) {
        text += name + (value.empty() ? "" : " ") + value + '\n';
    };
    add("key", checkpoint.key);
    add("goal", checkpoint.goal);
    add("initial_bound", checkpoint.initial_bound);
    add("schedule", checkpoint.schedule);
    add("tree", checkpoint.tree);
    add("nodes", std::to_string(checkpoint.nodes));
    add("solutions", to_string(checkpoint.solutions));
    add("milliseconds", std::to_string(checkpoint.milliseconds));
    add("output", checkpoint.output ? std::to_string(*checkpoint.output) : "");
    add("objective", checkpoint.objective ? std::to_string(*checkpoint.objective) : "");
    add("best", as_numbers(checkpoint.best));
    add("work", as_numbers(checkpoint.work));
    add("passes", as_numbers(checkpoint.passes));
    add("checksum", checksum_of(text));
    return text;
}

Checkpoint parse_checkpoint(std::string_view text) {
    if (!text.starts_with(first_words)) throw BadCheckpoint("it is not a checkpoint");
    std::string_view rest = text.substr(first_words.size());
    const auto format = as_number<int>(take_until(rest, '\n'));
    if (format < 1 || format > checkpoint_format) {
        throw BadCheckpoint("it has format " + std::to_string(format) +
                            ", which needs a newer Coppice");
    }
    const std::size_t summed = text.rfind("\nchecksum ") + 1;
    if (text.substr(summed) != "checksum " + checksum_of(text.substr(0, summed)) + '\n') {
        throw_damaged("its checksum is wrong or missing");
    }

    Checkpoint checkpoint{format};
    checkpoint.key = take_field(rest, "key");
    checkpoint.goal = take_field(rest, "goal");
    checkpoint.initial_bound = take_field(rest, "initial_bound");
    if (format == 1) checkpoint.form = take_field(rest, "form");
    if (format > 1) checkpoint.schedule = take_field(rest, "schedule");
    checkpoint.tree = take_field(rest, "tree");
    checkpoint.nodes = as_number<std::uint64_t>(take_field(rest, "nodes"));
    const std::optional<Count> solutions = count_from(take_field(rest, "solutions"));
    if (!solutions) throw_damaged("a number is malformed");
    checkpoint.solutions = *solutions;
    checkpoint.milliseconds = as_number<std::uint64_t>(take_field(rest, "milliseconds"));
    if (const auto output = format > 1 ? take_field(rest, "output") : ""; !output.empty()) {
        checkpoint.output = as_number<std::uint64_t>(output);
    }
    if (const std::string_view objective = take_field(rest, "objective"); !objective.empty()) {
        checkpoint.objective = as_number<ObjectiveCode>(objective);
    }
    checkpoint.best = as_words(take_field(rest, "best"));
    checkpoint.work = as_words(take_field(rest, "work"));
    if (format > 1) checkpoint.passes = as_words(take_field(rest, "passes"));
    return checkpoint;
}

}  // namespace coppice::detail
