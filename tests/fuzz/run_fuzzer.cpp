// Every parser of a run directory either refuses its input or reads what it can write back.
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/upgrade.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace {

template <std::equality_comparable T>
void check_round_trip(std::string_view text, coppice::results::Stored kind) {
    std::optional<T> value;
    try {
        nlohmann::json document = coppice::parse_json(text);
        coppice::results::Hindsight hindsight;
        upgrade(kind, document, hindsight);
        value = coppice::JsonReader{document}.as<T>();
    } catch (const coppice::UserError&) {
        return;
    }
    if (coppice::parse_json_as<T>(text_of(*value)) != *value) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice::results;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    check_round_trip<Record>(text, Stored::record);
    check_round_trip<Calibration>(text, Stored::profile);
    check_round_trip<Manifest>(text, Stored::manifest);
    check_round_trip<StoredInstance>(text, Stored::instance);
    check_round_trip<Profile>(text, Stored::profile);
    return 0;
}
