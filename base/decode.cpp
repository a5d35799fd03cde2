#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/unicode.hpp>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

namespace coppice {
namespace {

constexpr int piece_bytes = 1 << 13;

void write_zero(const void* /*context*/, UConverterToUnicodeArgs* output, const char* /*bytes*/,
                int /*length*/, UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(output, u"", 1, 0, status);
}

// Moves `start` past the byte-order mark.
icu::LocalUConverterPointer open_converter(const char*& start, int length) {
    UErrorCode status = U_ZERO_ERROR;
    int mark_bytes = 0;
    const char* const marked = ucnv_detectUnicodeSignature(start, length, &mark_bytes, &status);
    start += mark_bytes;
    icu::LocalUConverterPointer converter(ucnv_open(marked ? marked : "UTF-8", &status));
    ucnv_setToUCallBack(converter.getAlias(), write_zero, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) throw InternalError(u_errorName(status));
    return converter;
}

}  // namespace

void decode(std::istream& input, const std::function<void(std::string_view)>& take) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer utf8(ucnv_open("UTF-8", &status));
    icu::LocalUConverterPointer converter;
    std::array<char, piece_bytes> bytes;
    std::array<char, 5 * piece_bytes> converted;
    std::array<UChar, 1024> pivot;  // ICU goes round it where the input is sound UTF-8
    UChar* pivot_from = pivot.data();
    UChar* pivot_to = pivot.data();
    char previous = 0;
    for (bool is_last = false; !is_last;) {
        is_last = !input.read(bytes.data(), bytes.size());
        const char* from = bytes.data();
        if (converter.isNull()) converter = open_converter(from, static_cast<int>(input.gcount()));
        char* to = converted.data();
        ucnv_convertEx(utf8.getAlias(), converter.getAlias(), &to, converted.end(), &from,
                       bytes.data() + input.gcount(), pivot.data(), &pivot_from, &pivot_to,
                       pivot.end(), false, is_last, &status);
        if (U_FAILURE(status)) throw InternalError(u_errorName(status));
        std::string text(converted.data(), to);
        if (previous == '\r' || text.find('\r') != std::string::npos) {
            std::erase_if(text,
                          [&](char c) { return std::exchange(previous, c) == '\r' && c == '\n'; });
            std::ranges::replace(text, '\r', '\n');
        }
        take(text);
    }
}

std::string read_text(std::istream& input, std::string_view source, std::uint64_t limit,
                      const std::function<bool(std::string_view)>& is_comment) {
    std::string text;
    decode(input, [&](std::string_view piece) {
        if ((text += piece).size() <= limit) return;
        throw UserError("{}: larger than the limit of {} MiB", source, limit >> 20);
    });
    if (input.bad()) throw UserError("{}: cannot be read", source);
    for (std::size_t zero = 0; (zero = text.find('\0', zero)) != std::string::npos;) {
        const std::size_t start = text.rfind('\n', zero) + 1;
        if (!is_comment || !is_comment(std::string_view(text).substr(start, zero - start))) {
            throw UserError(
                "{}: expected plain text, found other bytes; save the file as UTF-8, or unpack it "
                "if it is an archive",
                place_in(text, zero, source));
        }
        std::replace(&text[zero], &text[std::min(text.find('\n', zero), text.size())], '\0', '?');
    }
    if (text.ends_with('\x1a')) text.pop_back();  // DOS tools end a file with Ctrl-Z
    return text;
}

std::string read_text_file(const std::filesystem::path& file, std::uint64_t limit) {
    std::ifstream input = open_to_read(file);
    return read_text(input, file.string(), limit);
}

std::string decode_text(const std::string& bytes, std::string_view source) {
    std::istringstream input(bytes);
    return read_text(input, source);
}

}  // namespace coppice
