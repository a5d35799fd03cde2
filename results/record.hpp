// One measurement: a line of records.jsonl.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::results {

enum class Status { complete, time_limit, node_limit, memory_limit, crash, wrong_answer };

// As files spell it: "time-limit".
std::string_view name_of(Status status);

// A generator's parameters by name. In JSON, a value that is a number is written as one.
using Parameters = std::map<std::string, std::string>;

// How a search was run. An outside program has the engine "program" and no threads.
struct Method {
    std::string strategy;
    std::string engine;
    std::optional<int> threads;  // as requested, for each rank; 1 for sequential
    std::optional<int> depth;
    std::optional<int> ranks;

    bool operator==(const Method&) const = default;
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm of clang-tidy 14
    auto operator<=>(const Method&) const = default;
};

// Names one measurement of a run. Without the round, it names a cell.
struct Key {
    std::string case_name;
    std::string instance;
    Method method;
    int round = 1;

    bool operator==(const Key&) const = default;
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm of clang-tidy 14
    auto operator<=>(const Key&) const = default;
};

struct Record {
    Key key;
    std::string kernel;
    std::optional<std::string> family;  // none for an instance from a file
    Parameters parameters;
    std::string goal;
    Status status = Status::complete;
    std::optional<std::uint64_t> solutions;
    std::optional<std::string> answer;
    std::optional<std::int64_t> objective;
    bool verified = false;
    std::optional<std::uint64_t> iterations;
    // At a limit, how long the search ran: a lower bound. A crash or wrong answer has no time.
    std::optional<double> seconds;
    std::optional<double> cpu_seconds;
    std::optional<std::uint64_t> nodes;
    std::optional<std::uint64_t> tasks;
    std::optional<int> threads_used;
    std::optional<std::uint64_t> peak_memory_bytes;
    std::optional<std::string> message;  // why it failed, or that it refutes the reference

    bool operator==(const Record&) const = default;
};

// One line of JSON, without the line end. Bytes that are not UTF-8 become U+FFFD.
std::string to_json_line(const Record& record);

// Throws std::invalid_argument, naming the field at fault.
Record parse_record(std::string_view line);

}  // namespace coppice::results
