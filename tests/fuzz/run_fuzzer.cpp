// Every parser of a run directory either refuses its input or reads what it can write back.
#include <coppice/results/store/formats.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace {

template <std::equality_comparable T>
void check_round_trip(std::string_view text, T (*parse)(std::string_view),
                      std::string (*write)(const T&)) {
    std::optional<T> value;
    try {
        value = parse(text);
    } catch (const std::invalid_argument&) {
        return;
    }
    if (parse(write(*value)) != *value) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice::results;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    check_round_trip<Record>(text, parse_record, to_json_line);
    check_round_trip<Calibration>(text, parse_calibration, to_json_line);
    check_round_trip<Manifest>(text, parse_manifest, to_json);
    check_round_trip<StoredInstance>(text, parse_instance, to_json);
    check_round_trip<Profile>(text, parse_profile, to_json);
    return 0;
}
