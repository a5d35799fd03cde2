// Reading a run directory. Nothing named in one is ever executed.
#pragma once

#include <coppice/results/run.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace coppice::results {

// Turns a file's bytes into UTF-8 with "\n" line ends; the second argument names it in errors.
// It is passed in because the one decoder of text lives in a folder that this one cannot include.
using Decoder = std::function<std::string(std::string, const std::string&)>;

// These throw std::invalid_argument for a missing or damaged run, naming the file and line.
// A torn last line, which a kill or a full disk leaves, is not damage: it is skipped.
Manifest read_manifest(const std::filesystem::path& directory, const Decoder& decode);
Run read_run(const std::filesystem::path& directory, const Decoder& decode);
std::vector<StoredInstance> read_instances(const std::filesystem::path& directory,
                                           const Decoder& decode);

}  // namespace coppice::results
