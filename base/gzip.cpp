#include <coppice/base/error.hpp>
#include <coppice/base/gzip.hpp>

#include <unistd.h>
#include <zlib.h>

#include <array>
#include <memory>

namespace coppice {

std::string unpacked_bytes(const std::filesystem::path& file, const std::string& source,
                           std::uint64_t limit) {
    const auto reason = [] { return std::generic_category().message(errno); };
    const auto close = [](gzFile open) { gzclose(open); };
    const std::unique_ptr<gzFile_s, decltype(close)> input(
        file == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(file.c_str(), "rbe"));
    if (!input) throw UserError("{}: cannot be opened: {}", source, reason());
    std::string bytes;
    std::array<char, 1 << 16> piece;
    for (int size = 0; (size = gzread(input.get(), piece.data(), piece.size())) > 0;) {
        if (bytes.append(piece.data(), size).size() > limit) {
            throw UserError("{}: larger than the limit of {} MiB", source, limit >> 20);
        }
    }
    int status = Z_OK;
    gzerror(input.get(), &status);
    if (status == Z_ERRNO) throw UserError("{}: cannot be read: {}", source, reason());
    if (status != Z_OK) {
        throw UserError("{}: this gzip file is {}; get a whole copy", source,
                        status == Z_BUF_ERROR ? "cut off" : "damaged");
    }
    return bytes;
}

}  // namespace coppice
