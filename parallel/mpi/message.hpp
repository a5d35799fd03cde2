// What ranks say to each other. Every message goes to or from rank 0.
#pragma once

#include <coppice/parallel/core/horizon.hpp>

#include <exception>
#include <string>
#include <string_view>

namespace coppice::detail {

enum class MessageKind {
    loan,       // from rank 0: search these `nodes`, within `node_limit`
    recall,     // from rank 0: stop and report
    news,       // either way: `solutions` for `best` or `all`, and the nodes entered so far
    report,     // to rank 0: the loan's `result`, the `nodes` left, and the hit or error after them
    verdict,    // from rank 0: the search's `result` and solution, or its error
    broadcast,  // from rank 0: the caller's bytes, in `nodes`
    goodbye,    // either way: the last message of a process
};

struct Message {
    MessageKind kind;
    Totals result;
    std::optional<std::uint64_t> node_limit;
    std::string nodes;
    std::string solutions;  // in news, a list: see `add_to_list`
    std::exception_ptr error;
    int sender = 0;

    // For a search in passes: the one that the paths belong to, and in a report, what lies beyond
    // it.
    Stage stage = {};
    std::optional<Score> beyond = {};
};

// A list holds packed solutions, each after its length.
void add_to_list(std::string& list, std::string_view solution);
std::string_view take_from_list(std::string_view& list);

// All ranks run one program on one kind of processor, so numbers travel as they lie in memory. An
// error travels as its text, and keeps its type only if that is one that the library throws.
std::string encode(const Message& message);
Message decode(std::string_view bytes, int sender);

}  // namespace coppice::detail
