#include <coppice/base/glob.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/case_keys.hpp>
#include <coppice/bench/suite/field.hpp>

#include <set>

namespace coppice::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_points = 10'000;

void read_file(const fs::path& file, const std::string& label, Case& into) {
    const std::string text = instance_text_in(*into.kernel, file);
    const auto& write = into.kernel->write;
    int position = 0;
    const std::vector<Instance> instances = read_instances(*into.kernel, text, file);
    for (const Instance& instance : instances) {
        into.files.push_back({label, position++, write ? write(instance) : text,
                              static_cast<int>(instances.size())});
    }
}

}  // namespace

std::vector<Settings> cross(const std::vector<Settings>& points, const std::string& name,
                            const std::vector<std::string>& values) {
    if (points.size() * values.size() > max_points) {
        throw UserError("a sweep may have at most {} points; use fewer values", max_points);
    }
    std::vector<Settings> product;
    for (const Settings& point : points) {
        for (const std::string& value : values) product.emplace_back(point)[name] = value;
    }
    return product;
}

void read_family(const Field& name, CaseDraft& into) {
    into.family = &find_family(*into.kernel, name.string());
}

void read_sweep(const Field& set, CaseDraft& into) {
    if (!into.family) into.family = &find_family(*into.kernel, std::nullopt);
    std::vector<Settings> points(1);
    for (const Field& member : set.members()) {
        find_named("parameter", member.key(), into.family->parameters);
        const auto values = member.distinct([](const Field& item) { return item.scalar(); });
        if (values.size() > 1) into.swept.push_back(member.key());
        points = cross(points, member.key(), values);
    }
    std::set<Settings> seen;
    for (const Settings& point : points) {
        Settings resolved = resolve(*into.family, point);
        if (seen.insert(resolved).second) into.points.push_back(std::move(resolved));
    }
}

void read_instance_count(const Field& count, CaseDraft& into) {
    into.instances = static_cast<int>(parse_integer(count.scalar(), 1, max_measurements));
}

void read_files(const Field& patterns, CaseDraft& into) {
    for (const char* key : {"family", "set", "instances"}) {
        if (const auto field = into.table.find(key)) {
            field->refuse("a case with files generates nothing; take out one or the other");
        }
    }
    std::set<fs::path> seen;
    patterns.distinct([&](const Field& pattern) {
        const std::set<fs::path> files = files_matching(into.folder, pattern.string());
        if (files.empty()) {
            throw UserError(
                "no file matches {}; paths start from the suite file's folder, or else the current "
                "one",
                quote(pattern.string()));
        }
        for (const fs::path& file : files) {
            const fs::path label = file.lexically_proximate(into.folder).lexically_normal();
            if (seen.insert(label).second) read_file(file, label, into);
        }
        return pattern.string();
    });
}

// A file is identified by its name, or by its path relative to the suite.
void read_known(const Field& answers, CaseDraft& into) {
    std::multimap<std::string, const FileInstance*> named;
    for (const FileInstance& instance : into.files) {
        for (const std::string& name :
             std::set<std::string>{instance.file, fs::path(instance.file).filename()}) {
            named.emplace(name, &instance);
        }
    }
    for (const Field& member : answers.members()) {
        if (named.empty())
            member.refuse("known answers are given by file name, and this case has no files");
        member.blame([&] {
            if (!named.contains(member.key())) {
                std::vector<std::string> names;
                names.reserve(into.files.size());
                for (const FileInstance& one : into.files)
                    names.push_back(fs::path(one.file).filename());
                find_name("file", member.key(), names);
            }
            if (named.count(member.key()) > 1) {
                throw UserError(
                    "this names several instances; give the path of a file that holds one");
            }
            const GoalTraits& goal = traits_of(into.goal);
            const std::string answer = goal.has_objective
                                           ? to_string(parse_objective(member.scalar()))
                                           : to_string(results::parse_count(member.scalar()));
            if (goal.stops_at_hit && results::parse_count(answer) > 1) {
                throw UserError("for the goal {}, give 1 if the instance has a solution, or else 0",
                                goal.name);
            }
            into.known[named.find(member.key())->second->file] = answer;
        });
    }
}

}  // namespace coppice::bench
