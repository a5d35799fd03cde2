// A checkpoint's text is refused or read whole. The checksum is mended, or it would stop all else.
#include <coppice/parallel/core/path.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice::detail;
    std::string text(reinterpret_cast<const char*>(data), size);
    text += "checksum " + checksum_of(text) + '\n';
    try {
        const Checkpoint read = parse_checkpoint(text);
        const std::string again = format_checkpoint(read);
        if (format_checkpoint(parse_checkpoint(again)) != again) std::abort();
        for (std::string_view work = read.work; !work.empty();) unpack_path(work);
    } catch (const BadCheckpoint&) {
    } catch (const NotReplayable&) {
    }
    return 0;
}
