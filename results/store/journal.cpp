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

const std::filesystem::path& rewritten(const std::filesystem::path& file,
                                       const std::function<std::string(std::string_view)>& revise) {
    write_file(file, [&](const File& copy) {
        read_journal(file, [&](std::string_view line) { copy.write(revise(line) + '\n'); });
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
        throw UserError("{}, line {}: {}; fix or delete that line", file.string(), number,
                        error.what());
    }
    if (input.bad()) throw UserError("cannot read {} to its end", file.string());
}

Journal::Journal(std::filesystem::path file,
                 const std::function<std::string(std::string_view)>& revise)
    : path_(std::move(file)), file_(rewritten(path_, revise), O_WRONLY | O_APPEND) {}

void Journal::check_untouched() const {
    if (file_.is_in_place() && file_.size() == size_) return;
    throw std::system_error(ESTALE, std::generic_category(),
                            path_.string() + " was changed by another program during the run");
}

void Journal::append(std::string_view line) {
    check_untouched();
    try {
        file_.write(line);
    } catch (const std::system_error&) {
        file_.truncate(size_);  // or a later line would join the half that was written
        throw;
    }
    size_ += line.size();
    if (std::chrono::steady_clock::now() - synced_ < std::chrono::seconds(1)) return;
    file_.sync();
    synced_ = std::chrono::steady_clock::now();
}

}  // namespace coppice::results
