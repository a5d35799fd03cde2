#include <coppice/parallel/core/path.hpp>
#include <coppice/parallel/core/words.hpp>

#include <algorithm>
#include <functional>

namespace coppice::detail {
namespace {

// A level whose stride has come this far has been shared out long ago.
constexpr std::uint64_t longest_stride = std::uint64_t{1} << 40;

// The position of the level that holds the next node.
std::size_t deepest_open(const Path& path) {
    std::size_t depth = path.size() - 1;
    while (depth > 0 && !path[depth].is_open()) --depth;
    return depth;
}

// A replay need go no further down than it has work.
Path without_closed_end(Path path) {
    path.resize(deepest_open(path) + 1);
    return path;
}

}  // namespace

bool can_cut(const Path& path) {
    if (path.empty()) return false;
    const Level& last = path[deepest_open(path)];
    return last.next + last.stride < last.end ||
           std::any_of(path.data(), &last, std::mem_fn(&Level::is_open));
}

Path cut_shallowest(Path& path, bool halves) {
    const auto level = std::ranges::find_if(path, &Level::is_open);
    Path given(path.begin(), level + 1);
    if (level - path.begin() == static_cast<std::ptrdiff_t>(deepest_open(path))) {
        const std::uint64_t more = (level->end - level->next - 1) / level->stride;
        const std::uint64_t kept = 1 + (halves && level->end != endless ? more / 2 : 0);
        given.back().next += kept * level->stride;
        level->end = given.back().next - level->stride + 1;
    } else {
        level->close();
    }
    return given;
}

// In a narrow tree a level's next child may be its last, so the levels take turns to keep it.
Path cut_every_other(Path& path, std::uint64_t turn) {
    Path given = path;
    const std::size_t deepest = deepest_open(path);
    for (std::size_t depth = 0; depth <= deepest; ++depth) {
        Level& kept = path[depth];
        if (!kept.is_open() || kept.stride >= longest_stride) {
            given[depth].close();
            continue;
        }
        (depth == deepest || ++turn % 2 == 0 ? given[depth] : kept).next += kept.stride;
        given[depth].stride = kept.stride *= 2;
    }
    return without_closed_end(std::move(given));
}

Path only_child(Path path, std::uint64_t child) {
    for (Level& level : path) level.close();
    Level& last = path.back();
    last.next = child;
    last.seen = last.end = child + 1;
    return path;
}

std::uint64_t replay_steps(const Path& path) {
    std::uint64_t steps = 0;
    for (const Level& level : path) steps += level.seen;
    return steps;
}

std::string pack_path(const Path& path) {
    std::string bytes;
    put_word(bytes, path.size());
    for (const Level& level : path) {
        for (const std::uint64_t number :
             {level.seen, level.next, level.stride, level.end, level.reads}) {
            put_word(bytes, number);
        }
        put_word(bytes, level.readings.size());
        for (const Reading& reading : level.readings) {
            put_word(bytes, reading.from);
            put_optional(bytes, reading.value);
        }
    }
    return bytes;
}

Path unpack_path(std::string_view& bytes) {
    Path path(take_length(bytes));
    for (Level& level : path) {
        for (std::uint64_t* number :
             {&level.seen, &level.next, &level.stride, &level.end, &level.reads}) {
            *number = take_word(bytes);
        }
        require_well_formed(level.stride > 0 && level.stride <= longest_stride);
        level.readings.resize(take_length(bytes));
        for (Reading& reading : level.readings) {
            reading.from = take_word(bytes);
            reading.value = take_optional(bytes);
        }
    }
    return path;
}

}  // namespace coppice::detail
