// The open nodes of a task, in depth-first order.
#pragma once

#include <coppice/parallel/core/task.hpp>

#include <array>
#include <bit>
#include <vector>

namespace coppice::detail {

template <class Entry>
std::string_view bytes_of(const Entry& entry) {
    return {reinterpret_cast<const char*>(std::addressof(entry)), sizeof entry};
}

template <class Entry>
class Frontier {
public:
    explicit Frontier(std::vector<Entry> nodes) : open(std::move(nodes)) {}

    // The next node is at the back.
    std::vector<Entry> open;

    Extent extent() const { return {!open.empty(), open.size() >= 2, open.size() * sizeof(Entry)}; }

    Entry take_next() {
        Entry next = std::move(open.back());
        open.pop_back();
        return next;
    }

    // Returns the part that is given away.
    std::vector<Entry> split(Cut cut) {
        std::vector<Entry> kept;
        std::vector<Entry> given;
        if (cut == Cut::all_but_next) {
            kept.push_back(take_next());
            given = std::move(open);
        } else {
            const std::size_t size = open.size();
            for (std::size_t i = 0; i < size; ++i) {
                const bool give = cut == Cut::far_half ? i < size / 2 : (size - i) % 2 == 0;
                (give ? given : kept).push_back(std::move(open[i]));
            }
        }
        open = std::move(kept);
        return given;
    }

    // Nodes are parked in depth-first order, and all of them come before those already open.
    void park(Entry&& entry) { parked_.push_back(std::move(entry)); }
    void reopen_parked() { move_parked_to(open); }

    std::size_t parked_bytes() const { return parked_.size() * sizeof(Entry); }

    // In the order of `open`.
    std::vector<Entry> take_parked() {
        std::vector<Entry> taken;
        taken.reserve(parked_.size());
        move_parked_to(taken);
        return taken;
    }

    // Nodes travel as they lie in memory, the next one first.
    std::string pack() const {
        std::string bytes;
        for (std::size_t i = open.size(); i-- > 0;) bytes += bytes_of(open[i]);
        return bytes;
    }
    static std::vector<Entry> unpack(std::string_view bytes) {
        std::vector<Entry> nodes;
        for (std::size_t i = bytes.size() / sizeof(Entry); i-- > 0;) {
            std::array<char, sizeof(Entry)> entry{};
            bytes.copy(entry.data(), sizeof(Entry), i * sizeof(Entry));
            nodes.push_back(std::bit_cast<Entry>(entry));
        }
        return nodes;
    }

private:
    void move_parked_to(std::vector<Entry>& nodes) {
        for (; !parked_.empty(); parked_.pop_back()) nodes.push_back(std::move(parked_.back()));
    }

    std::vector<Entry> parked_;
};

}  // namespace coppice::detail
