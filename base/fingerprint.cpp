#include <coppice/base/fingerprint.hpp>

#include <boost/crc.hpp>
#include <fmt/format.h>

namespace coppice {

std::uint64_t fingerprint(std::string_view bytes) {
    boost::crc_optimal<64, 0x42f0e1eba9ea3693, ~0ULL, ~0ULL, true, true> crc64_xz;
    crc64_xz.process_bytes(bytes.data(), bytes.size());
    return crc64_xz.checksum();
}

std::string short_fingerprint(std::string_view bytes) {
    return fmt::format("{:012x}", fingerprint(bytes) >> 16);
}

}  // namespace coppice
