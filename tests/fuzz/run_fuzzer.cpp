// Every parser of a run directory either refuses its input or reads what it can write back.
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/layout.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace {

template <std::equality_comparable T>
void check_round_trip(std::string_view text) {
    std::optional<T> value;
    try {
        value = coppice::parse_json_as<T>(text);
    } catch (const coppice::UserError&) {
        return;
    }
    if (coppice::parse_json_as<T>(text_of(*value)) != *value) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice::results;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    check_round_trip<Record>(text);
    check_round_trip<Calibration>(text);
    check_round_trip<Manifest>(text);
    check_round_trip<StoredInstance>(text);
    check_round_trip<Profile>(text);
    return 0;
}
