#include <coppice/results/limits.hpp>
#include <coppice/results/store/files.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/store/reading.hpp>

#include <fmt/format.h>

#include <fstream>
#include <memory>
#include <sstream>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

// The JSON parser itself takes a UTF-8 byte-order mark and CRLF. That leaves UTF-16 and bare CR.
bool needs_decoding(std::string_view head) {
    if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) return true;
    const auto end = head.find_first_of("\r\n");
    return end < head.size() - 1 && head[end] == '\r' && head[end + 1] != '\n';
}

std::string head_of(const fs::path& file) {
    std::string head(1 << 16, '\0');
    std::ifstream input(file, std::ios::binary);
    head.resize(input.read(head.data(), std::ssize(head)).gcount());
    return head;
}

// Editors indent with non-breaking spaces too, and put a byte-order mark on an empty line.
std::string_view trimmed(std::string_view line) {
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        for (const std::string_view blank : {" ", "\t", "\r", "\u00a0", "\ufeff"}) {
            if (line.starts_with(blank)) line.remove_prefix(blank.size());
            if (line.ends_with(blank)) line.remove_suffix(blank.size());
        }
    }
    return line;
}

// False for a torn line: the last, without a line end, and sound as far as it goes.
bool parse_line(std::string_view line, bool has_newline, const TextVisitor& parse) {
    // After a power cut a file can end in zeros where its data never arrived.
    const bool ends_in_zeros = !has_newline && line.ends_with('\0');
    if (ends_in_zeros) return false;
    try {
        if (const std::string_view content = trimmed(line); !content.empty()) parse(content);
    } catch (const TruncatedJson&) {
        if (has_newline) throw;
        return false;
    }
    return true;
}

Ending read_stream(std::istream& input, const fs::path& file, const TextVisitor& parse) {
    // Left uninitialised, so that only the pages that a line reaches take memory.
    const auto buffer = std::make_unique_for_overwrite<char[]>(max_line_bytes + 1);
    Ending ending;
    for (std::uint64_t number = 1; input.peek() != std::istream::traits_type::eof(); ++number) {
        if (!input.getline(buffer.get(), max_line_bytes + 1)) {
            throw std::invalid_argument(fmt::format("{}, line {}: longer than the limit of {} MiB",
                                                    file.string(), number, max_line_bytes >> 20));
        }
        const bool has_newline = !input.eof();
        const std::size_t size = input.gcount();
        try {
            if (!parse_line({buffer.get(), size - has_newline}, has_newline, parse)) break;
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("{}, line {}: {}; mend or delete that line",
                                                    file.string(), number, error.what()));
        }
        ending = {ending.sound_bytes + size, !has_newline};
    }
    if (input.bad()) throw std::invalid_argument("cannot read " + file.string() + " to its end");
    return ending;
}

}  // namespace

Ending read_lines(const fs::path& file, const Decoder& decode, const TextVisitor& parse) {
    if (!fs::exists(file)) return {};
    checked_size(file, max_lines_file_bytes);
    if (needs_decoding(head_of(file))) {
        std::istringstream input(decode(read_file(file, max_lines_file_bytes), file.string()));
        return read_stream(input, file, parse);
    }
    std::ifstream input(file, std::ios::binary);
    return read_stream(input, file, parse);
}

void read_document(const fs::path& file, const Decoder& decode, const TextVisitor& parse) {
    std::string text = read_file(file, max_whole_file_bytes);
    if (needs_decoding(text)) text = decode(std::move(text), file.string());
    try {
        parse(text);
    } catch (const NewerFormat& error) {
        throw std::invalid_argument(fmt::format("{}: {}", file.string(), error.what()));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(
            fmt::format("{}: {}; restore the file, or run the suite again into a new directory",
                        file.string(), error.what()));
    }
}

StoredInstance read_instance(const fs::path& json_file, const Decoder& decode) {
    StoredInstance instance;
    read_document(json_file, decode, [&](std::string_view text) {
        instance = parse_instance(text);
        if (instance.name + ".json" != json_file.filename()) {
            throw std::invalid_argument("it describes another instance, " + instance.name);
        }
    });
    instance.text =
        read_file(json_file.parent_path() / (instance.name + ".txt"), max_whole_file_bytes);
    return instance;
}

}  // namespace coppice::results
