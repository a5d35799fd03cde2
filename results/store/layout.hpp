// Where each file of a run lies, what it holds, and how large it may be.
#pragma once

#include <coppice/results/model/run.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace coppice::results {

inline constexpr int format_version = 2;

inline constexpr std::string_view manifest_file = "run.json";
inline constexpr std::string_view records_file = "records.jsonl";
inline constexpr std::string_view calibration_file = "calibration.jsonl";
inline constexpr std::string_view lock_file = ".lock";
inline constexpr std::string_view instances_folder = "instances";
inline constexpr std::string_view profiles_folder = "profiles";

inline constexpr std::uint64_t max_line_bytes = std::uint64_t{16} << 20;
inline constexpr std::uint64_t max_journal_bytes = std::uint64_t{2} << 30;    // *.jsonl
inline constexpr std::uint64_t max_document_bytes = std::uint64_t{64} << 20;  // any other file

// An instance's file in one of the folders. Throws UserError for a name that could lead out of it.
std::filesystem::path file_of(const std::filesystem::path& folder, const std::string& instance,
                              std::string_view extension);

// The whole text of each, to its last line end.
std::string text_of(const Manifest& manifest);
std::string text_of(const Record& record);
std::string text_of(const Calibration& calibration);
std::string text_of(const StoredInstance& instance);  // its JSON file
std::string text_of(const Profile& profile);

}  // namespace coppice::results
