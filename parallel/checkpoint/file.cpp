#include <coppice/parallel/checkpoint/file.hpp>
#include <coppice/parallel/runtime/words.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace coppice::detail {
namespace {

constexpr std::string_view first_words = "coppice checkpoint ";
constexpr std::string_view checkpoint_format = "1";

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

std::error_code last_error() { return {errno, std::generic_category()}; }

struct OpenFile {
    const int descriptor;

    OpenFile(const std::string& path, int flags)
        : descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor >= 0) close(descriptor);
    }
};

std::error_code write_to_disk(const std::string& path, std::string_view text) {
    const OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
    if (file.descriptor < 0) return last_error();
    while (!text.empty()) {
        const ssize_t written =
            TEMP_FAILURE_RETRY(write(file.descriptor, text.data(), text.size()));
        if (written < 0) return last_error();
        text.remove_prefix(written);
    }
    return fsync(file.descriptor) == 0 ? std::error_code() : last_error();
}

}  // namespace

std::string checksum_of(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), hash, 16).ptr};
}

std::string format_checkpoint(const Checkpoint& checkpoint) {
    std::string text = std::string(first_words).append(checkpoint_format) + '\n';
    const auto add = [&text](const std::string& name, const std::string& value) {
        text += name + (value.empty() ? "" : " ") + value + '\n';
    };
    add("key", checkpoint.identity.key);
    add("goal", checkpoint.identity.goal);
    add("initial_bound", checkpoint.identity.initial_bound);
    add("form", checkpoint.identity.form);
    add("tree", checkpoint.identity.tree);
    add("nodes", std::to_string(checkpoint.nodes));
    add("solutions", std::to_string(checkpoint.solutions));
    add("milliseconds", std::to_string(checkpoint.milliseconds));
    add("objective", checkpoint.objective ? std::to_string(*checkpoint.objective) : "");
    add("best", as_numbers(checkpoint.best));
    add("work", as_numbers(checkpoint.work));
    add("checksum", checksum_of(text));
    return text;
}

Checkpoint parse_checkpoint(std::string_view text) {
    if (!text.starts_with(first_words)) throw BadCheckpoint("it is not a checkpoint");
    std::string_view rest = text.substr(first_words.size());
    if (const auto format = as_number<int>(take_until(rest, '\n'));
        std::to_string(format) != checkpoint_format) {
        throw BadCheckpoint("it has format " + std::to_string(format) +
                            ", which needs a newer Coppice");
    }
    const std::size_t summed = text.rfind("\nchecksum ") + 1;
    if (text.substr(summed) != "checksum " + checksum_of(text.substr(0, summed)) + '\n') {
        throw_damaged("its checksum is wrong or missing");
    }

    Checkpoint checkpoint;
    checkpoint.identity.key = take_field(rest, "key");
    checkpoint.identity.goal = take_field(rest, "goal");
    checkpoint.identity.initial_bound = take_field(rest, "initial_bound");
    checkpoint.identity.form = take_field(rest, "form");
    checkpoint.identity.tree = take_field(rest, "tree");
    checkpoint.nodes = as_number<std::uint64_t>(take_field(rest, "nodes"));
    checkpoint.solutions = as_number<std::uint64_t>(take_field(rest, "solutions"));
    checkpoint.milliseconds = as_number<std::uint64_t>(take_field(rest, "milliseconds"));
    if (const std::string_view objective = take_field(rest, "objective"); !objective.empty()) {
        checkpoint.objective = as_number<std::int64_t>(objective);
    }
    checkpoint.best = as_words(take_field(rest, "best"));
    checkpoint.work = as_words(take_field(rest, "work"));
    return checkpoint;
}

std::optional<Checkpoint> read_checkpoint(const std::string& file) {
    std::error_code error;
    const std::filesystem::file_type type = std::filesystem::status(file, error).type();
    if (type == std::filesystem::file_type::not_found) return std::nullopt;
    if (error) throw BadCheckpoint("it cannot be read: " + error.message());
    if (type != std::filesystem::file_type::regular) throw BadCheckpoint("it is not a plain file");
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw BadCheckpoint("it cannot be read: " + last_error().message());
    std::ostringstream text;
    text << stream.rdbuf();
    return parse_checkpoint(text.str());
}

std::error_code replace_file(const std::string& file, std::string_view text) {
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
    if (error) return error;
    const OpenFile folder(target.has_parent_path() ? target.parent_path() : ".", O_RDONLY);
    // Where the system has such locks, two searches that share a file take turns to write the
    // temporary file.
    flock(folder.descriptor, LOCK_EX);
    const std::string draft = target.string() + ".tmp";
    error = write_to_disk(draft, text);
    if (!error && rename(draft.c_str(), target.c_str()) != 0) error = last_error();
    if (error) unlink(draft.c_str());
    fsync(folder.descriptor);
    return error;
}

}  // namespace coppice::detail
