#include <coppice/parallel/core/words.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/mpi/message.hpp>

#include <cstring>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace coppice::detail {
namespace {

enum class Failure { none, bad_request, too_large, invalid_argument, overflow, other };

struct Header {
    MessageKind kind;
    Failure failure;
    Stage stage;
    std::optional<Score> beyond;
    std::optional<std::uint64_t> node_limit;
    std::size_t nodes_size;
    std::size_t solutions_size;
};

// The checkpoint's error is left out, since its category lies at another address in each process.
void plain_fields(auto& result, auto field) {
    std::apply([&](auto&... each) { (field(each), ...); },
               std::tie(result.status, result.nodes, result.solutions, result.tasks,
                        result.threads_used, result.threads_refused, result.vector_nodes,
                        result.earlier_nodes, result.earlier_seconds));
}

std::pair<Failure, std::string> describe(const std::exception_ptr& error) {
    if (!error) return {Failure::none, ""};
    try {
        std::rethrow_exception(error);
    } catch (const BadRequest& thrown) {
        return {Failure::bad_request, thrown.what()};
    } catch (const TooLarge& thrown) {
        return {Failure::too_large, thrown.what()};
    } catch (const std::invalid_argument& thrown) {
        return {Failure::invalid_argument, thrown.what()};
    } catch (const std::overflow_error& thrown) {
        return {Failure::overflow, thrown.what()};
    } catch (...) {
        return {Failure::other, message_of(error)};
    }
}

std::exception_ptr revive(Failure failure, const std::string& text) {
    switch (failure) {
        case Failure::none: return nullptr;
        case Failure::bad_request: return std::make_exception_ptr(BadRequest(text));
        case Failure::too_large: return std::make_exception_ptr(TooLarge(text));
        case Failure::invalid_argument: return std::make_exception_ptr(std::invalid_argument(text));
        case Failure::overflow: return std::make_exception_ptr(std::overflow_error(text));
        default: return std::make_exception_ptr(std::runtime_error(text));
    }
}

}  // namespace

void add_to_list(std::string& list, std::string_view solution) {
    put_word(list, solution.size());
    list += solution;
}

std::string_view take_from_list(std::string_view& list) {
    const std::uint64_t length = take_word(list);
    return std::exchange(list, list.substr(length)).substr(0, length);
}

std::string encode(const Message& message) {
    const auto [failure, text] = describe(message.error);
    const Header header{message.kind,
                        failure,
                        message.stage,
                        message.beyond,
                        message.node_limit,
                        message.nodes.size(),
                        message.solutions.size()};
    std::string bytes;
    const auto put = [&bytes](const auto& plain) {
        bytes.append(reinterpret_cast<const char*>(&plain), sizeof plain);
    };
    put(header);
    plain_fields(message.result, put);
    put_word(bytes, message.result.checkpoint_error.value());
    put_word(bytes, message.result.passes.size());
    for (const Pass& pass : message.result.passes) put(pass);
    return bytes.append(message.nodes).append(message.solutions).append(text);
}

Message decode(std::string_view bytes, int sender) {
    const auto take = [&bytes](std::size_t size) {
        std::string front(bytes.substr(0, size));
        bytes.remove_prefix(front.size());
        return front;
    };
    const auto get = [&take](auto& plain) {
        std::memcpy(&plain, take(sizeof plain).data(), sizeof plain);
    };
    Header header{};
    get(header);
    Message message{.kind = header.kind,
                    .node_limit = header.node_limit,
                    .stage = header.stage,
                    .beyond = header.beyond};
    plain_fields(message.result, get);
    message.result.checkpoint_error = {static_cast<int>(take_word(bytes)), std::generic_category()};
    message.result.passes.resize(take_length(bytes));
    for (Pass& pass : message.result.passes) get(pass);
    message.nodes = take(header.nodes_size);
    message.solutions = take(header.solutions_size);
    const std::string origin = sender == 0 ? "" : "rank " + std::to_string(sender) + ": ";
    message.error = revive(header.failure, origin + std::string(bytes));
    message.sender = sender;
    return message;
}

}  // namespace coppice::detail
