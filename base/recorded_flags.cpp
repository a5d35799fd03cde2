#include <coppice/base/recorded_flags.hpp>
#include <coppice/base/text.hpp>

#include <fmt/ranges.h>
#include <link.h>

#include <algorithm>
#include <set>

namespace coppice {
namespace {

// What lies beyond the end reads as empty, or as zeros.
std::string_view bytes_from(std::string_view bytes, std::size_t offset) {
    return bytes.substr(std::min(offset, bytes.size()));
}

template <class Header>
Header header_at(std::string_view bytes, std::size_t offset) {
    Header header{};
    bytes_from(bytes, offset).copy(reinterpret_cast<char*>(&header), sizeof header);
    return header;
}

std::string_view elf_section(std::string_view program, std::string_view wanted) {
    const auto file = header_at<ElfW(Ehdr)>(program, 0);
    const auto section = [&](std::size_t index) {
        return header_at<ElfW(Shdr)>(program, file.e_shoff + index * file.e_shentsize);
    };
    const std::string_view names = bytes_from(program, section(file.e_shstrndx).sh_offset);
    for (std::size_t index = 0; index < file.e_shnum; ++index) {
        const auto found = section(index);
        const std::string_view name = bytes_from(names, found.sh_name);
        if (name.substr(0, name.find('\0')) != wanted) continue;
        return bytes_from(program, found.sh_offset).substr(0, found.sh_size);
    }
    return {};
}

bool shapes_code(const std::string& word) {
    if (word.starts_with("-frecord-") || word.find('/') != std::string::npos) return false;
    return word.starts_with("-O") || word.starts_with("-m") || word.starts_with("-f") ||
           word.starts_with("--param=") || word.starts_with("-std=");
}

}  // namespace

std::optional<std::string> recorded_flags(std::string_view program) {
    std::set<std::string> lines;
    for (const std::string& line : split(elf_section(program, ".GCC.command.line"), '\0')) {
        std::vector<std::string> words = split(line, ' ');
        std::erase_if(words, [](const std::string& word) { return !shapes_code(word); });
        if (!words.empty()) lines.insert(fmt::format("{}", fmt::join(words, " ")));
    }
    if (lines.empty()) return std::nullopt;
    return fmt::format("{}", fmt::join(lines, "; "));
}

}  // namespace coppice
