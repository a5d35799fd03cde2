// All that knows format 1, which releases 1.0 and 1.1 wrote.
#pragma once

#include <coppice/base/json.hpp>

#include <map>

namespace coppice::results {

enum class Stored { manifest, record, instance, profile };

// Format 1 kept rulings, and not the promises that they rested on. What its manifest and records
// reveal of those is noted here, for the instances that are read after them.
struct Hindsight {
    std::map<std::string, std::string> baselines;    // by case
    std::map<std::string, nlohmann::json> promises;  // by instance
};

// Brings a document to the present format. It leaves alone one that is in that format already, and
// what it cannot make sense of, which the reader then refuses by name.
void upgrade(Stored kind, nlohmann::json& document, Hindsight& hindsight);

}  // namespace coppice::results
