// The text of each file in a run directory, to and from values. Records are in record.hpp.
#pragma once

#include <coppice/results/run.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

namespace coppice::results {

// What was there was sound, but the end is missing: the mark of a write that was cut off.
struct TruncatedJson : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

// Sound, perhaps, but not for this version to judge.
struct NewerFormat : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

std::string to_json_line(const Calibration& calibration);
std::string to_json(const Manifest& manifest);
std::string to_json(const StoredInstance& instance);  // all but its text
std::string to_json(const Profile& profile);

// These throw std::invalid_argument, naming the field at fault.
Calibration parse_calibration(std::string_view line);
Manifest parse_manifest(std::string_view text);
StoredInstance parse_instance(std::string_view text);
Profile parse_profile(std::string_view text);

// Whether a name can be a file's name, and so cannot lead out of its folder.
bool is_instance_name(std::string_view name);

}  // namespace coppice::results
