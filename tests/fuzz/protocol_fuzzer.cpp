// What another build sends, as a request or as a reply, is refused or read whole.
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <cstdint>
#include <cstdlib>
#include <exception>

namespace {

using namespace coppice::bench;

template <std::invocable Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    if (const auto request = unless_refused([&] { return decode_request(bytes); })) {
        const std::string again = encode(*request);
        if (encode(decode_request(again)) != again) std::abort();
    }
    for (const Request& request : {Request(Describe()), Request(TimeSearch())})
        unless_refused([&] { return Listener{request, [](const auto&) {}}.hear(bytes); });
    return 0;
}
