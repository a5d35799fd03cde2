#include <coppice/base/decode.hpp>
#include <coppice/base/json.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/store/journal.hpp>
#include <coppice/results/store/layout.hpp>

#include <fcntl.h>

#include <system_error>

namespace coppice::results {
namespace {

void parse_line(std::string_view line, const LineParser& parse) {
    // Half a character, or the zeros that a power cut leaves where data never arrived.
    if (line.ends_with('\0') || trim(line).empty()) return;
    try {
        parse(trim(line));
    } catch (const TruncatedJson&) {
        if (line.ends_with('\n')) throw;
    }
}

const std::filesystem::path& rewritten(const std::filesystem::path& file, const LineParser& parse) {
    write_file(file, [&](const File& copy) {
        read_journal(file, [&](std::string_view line) {
            parse(line);
            copy.write(std::string(line) + '\n');
        });
        copy.sync();
    });
    return file;
}

}  // namespace

void read_journal(const std::filesystem::path& file, const LineParser& parse) {
    if (!exists(file)) return;
    std::ifstream input = open_to_read(file);
    if (file_size(file) > max_journal_bytes) {
        throw UserError("{} is larger than the limit of {} MiB", file.string(),
                        max_journal_bytes >> 20);
    }
    std::string line;
    std::uint64_t number = 1;
    const auto take = [&](std::string_view text) {
        while (!text.empty()) {
            const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
            line += text.substr(0, length);
            text.remove_prefix(length);
            if (line.size() > max_line_bytes + (line.ends_with('\n') ? 1 : 0)) {
                throw UserError("longer than the limit of {} MiB", max_line_bytes >> 20);
            }
            if (!line.ends_with('\n')) return;
            parse_line(std::exchange(line, {}), parse);
            ++number;
        }
    };
    try {
        decode(input, take);
        parse_line(line, parse);
    } catch (const UserError& error) {
        throw UserError("{}, line {}: {}; mend or delete that line", file.string(), number,
                        error.what());
    }
    if (input.bad()) throw UserError("cannot read {} to its end", file.string());
}

Journal::Journal(const std::filesystem::path& file, const LineParser& parse)
    : file_(rewritten(file, parse), O_WRONLY | O_APPEND) {}

void Journal::append(std::string_view line) {
    const std::uint64_t size = file_.size();
    try {
        file_.write(line);
    } catch (const std::system_error&) {
        file_.truncate(size);  // or a later line would join the half that was written
        throw;
    }
    if (std::chrono::steady_clock::now() - synced_ < std::chrono::seconds(1)) return;
    file_.sync();
    synced_ = std::chrono::steady_clock::now();
}

}  // namespace coppice::results
