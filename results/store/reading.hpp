// Where each file of a run lies, and the readers that run_directory and run_writer share.
#pragma once

#include <coppice/results/run_directory.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace coppice::results {

inline constexpr std::string_view manifest_file = "run.json";
inline constexpr std::string_view records_file = "records.jsonl";
inline constexpr std::string_view calibration_file = "calibration.jsonl";
inline constexpr std::string_view instances_folder = "instances";
inline constexpr std::string_view profiles_folder = "profiles";

using TextVisitor = std::function<void(std::string_view)>;

// How a file of lines ends, which is what an appender has to mend.
struct Ending {
    std::uint64_t sound_bytes = 0;  // all but a torn last line
    bool lacks_newline = false;     // after a whole last line
};

// Visits each line that is not blank; a missing file has none. `parse` throws
// std::invalid_argument for a damaged line, which is passed on with the file and line number.
// A file as Coppice wrote it is streamed, and only one saved in another way goes through `decode`.
Ending read_lines(const std::filesystem::path& file, const Decoder& decode,
                  const TextVisitor& parse);

// The same for a file that is one JSON document.
void read_document(const std::filesystem::path& file, const Decoder& decode,
                   const TextVisitor& parse);

// NAME.json and the NAME.txt beside it, whose bytes are left as they are.
StoredInstance read_instance(const std::filesystem::path& json_file, const Decoder& decode);

}  // namespace coppice::results
