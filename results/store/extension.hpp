// A run whose suite has grown, or whose program was built again.
#pragma once

#include <coppice/results/model/run.hpp>

#include <set>

namespace coppice::results {

// The manifest of the next sitting, which still describes all that is stored. Throws UserError if a
// case has kept its name but not its kernel or its goal.
Manifest extended(const Manifest& stored, Manifest wanted);

// The case, the point and the method of a row of the tables.
using RowKey = std::tuple<std::string, Settings, Method>;

// A row holds only what its latest build measured, or for those in `reopened`, the present build.
// Its earlier records get a `build` such as "sitting-1", and so a row of their own.
void set_earlier_builds_apart(Run& run, const std::set<RowKey>& reopened = {});

// Sees that each outside program stays the one that its records measured.
class ProgramVersions {
public:
    // Throws UserError if one of the files was different in an earlier call.
    void add(const std::string& case_name, const std::string& program, const Settings& files);
    void add(const Record& record);

private:
    std::map<std::pair<std::string, std::string>, Settings> files_;
};

}  // namespace coppice::results
