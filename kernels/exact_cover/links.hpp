// Knuth's dancing links. The uncovered primary items form a ring, and so do the options that are
// left to each item. What is taken out of a ring keeps its links, so it can be put back.
#pragma once

#include <coppice/kernels/exact_cover/instance.hpp>
#include <coppice/kernels/ladder.hpp>

namespace coppice::exact_cover {

// A watcher hears of each option that an item loses. What it has heard since a `mark` is undone at
// `rewind`.
struct NoWatcher {
    static void has_lost(int /*item*/, int /*options_now*/) {}
    static int mark() { return 0; }
    static void rewind(int /*mark*/) {}
};

class Links {
public:
    explicit Links(const Instance& instance);

    bool is_solved() const { return first_item() == head_; }
    Solution chosen_options() const;

    int last_option() const { return cells_[chosen_[depth_ - 1]].option; }
    int options_of(int item) const { return items_[item].options; }

    // Whether it is primary, and not yet covered.
    bool is_open(int item) const {
        return items_[item].left != item && items_[items_[item].left].right == item;
    }

    int first_item() const { return items_[head_].right; }

    // The first of them, if several have as few. It looks no further if one has only `fewest`.
    int item_with_fewest_options() const { return item_with_fewest_from(0); }
    int item_with_fewest_from(int fewest) const {
        int best = first_item();
        for (int item = best; item != head_ && items_[best].options > fewest;
             item = items_[item].right) {
            if (items_[item].options < items_[best].options) best = item;
        }
        return best;
    }

    // The items from this one on that have as many options, and the one of them with that number.
    int rivals_of(int item) const;
    int rival_of(int item, int number) const;

    // Calls `search_on` with each of the item's options chosen, and leaves all as it was. The first
    // so many are `put_off` until the end.
    template <class Watcher = NoWatcher>
    void try_options(int item, auto&& search_on, int put_off = 0, Watcher&& watcher = {}) {
        cover(item, watcher);
        const auto mark = watcher.mark();
        const int level = depth_++;
        int start = item;
        for (; put_off > 0; --put_off) start = cells_[start].down;
        int cell = start;
        do {
            cell = cells_[cell].down;
            if (cell == item) continue;
            chosen_[level] = cell;
            for (int c = cells_[cell].right; c != cell; c = cells_[c].right) {
                colours_[c] == 0 ? cover(cells_[c].item, watcher) : paint(c, watcher);
            }
            search_on();
            for (int c = cells_[cell].left; c != cell; c = cells_[c].left) {
                colours_[c] == 0 ? uncover(cells_[c].item) : unpaint(c);
            }
            watcher.rewind(mark);
        } while (cell != start);
        --depth_;
        uncover(item);
    }

private:
    // A secondary item's count of options starts here, since it is never short of them.
    static constexpr int plenty = 1 << 30;

    struct Item {
        int left, right;
        int options;
    };

    // One item of one option. The first cells head the items' rings.
    struct Cell {
        int up, down, left, right;
        int item, option;
    };

    // Takes the cell's option out of the rings of its other items.
    [[gnu::always_inline]] void hide(int row, auto& watcher) {
        for (int c = cells_[row].right; c != row; c = cells_[c].right) {
            const Cell cell = cells_[c];
            cells_[cell.up].down = cell.down;
            cells_[cell.down].up = cell.up;
            watcher.has_lost(cell.item, --items_[cell.item].options);
        }
    }

    [[gnu::always_inline]] void unhide(int row) {
        for (int c = cells_[row].left; c != row; c = cells_[c].left) {
            const Cell cell = cells_[c];
            cells_[cell.up].down = cells_[cell.down].up = c;
            ++items_[cell.item].options;
        }
    }

    // Takes out the item, and every option that has it.
    void cover(int item, auto& watcher) {
        items_[items_[item].left].right = items_[item].right;
        items_[items_[item].right].left = items_[item].left;
        for (int row = cells_[item].down; row != item; row = cells_[row].down) hide(row, watcher);
    }

    void uncover(int item) {
        for (int row = cells_[item].up; row != item; row = cells_[row].up) unhide(row);
        items_[items_[item].left].right = items_[items_[item].right].left = item;
    }

    // The first option to give an item a colour takes out those that give it another, or none.
    [[gnu::noinline]] void paint(int cell, auto& watcher) {
        const int item = cells_[cell].item;
        if (coats_[item]++ > 0) return;
        for (int row = cells_[item].down; row != item; row = cells_[row].down) {
            if (colours_[row] != colours_[cell]) hide(row, watcher);
        }
    }

    [[gnu::noinline]] void unpaint(int cell) {
        const int item = cells_[cell].item;
        if (--coats_[item] > 0) return;
        for (int row = cells_[item].up; row != item; row = cells_[row].up) {
            if (colours_[row] != colours_[cell]) unhide(row);
        }
    }

    int head_;  // of the ring of items
    int depth_ = 0;
    std::vector<Item> items_;
    std::vector<Cell> cells_;
    std::vector<int> colours_;  // of each cell
    std::vector<int> coats_;    // of each item: the chosen options that give it its colour
    std::vector<int> chosen_;   // a cell of the option chosen at each depth
};

// These strategies differ only in the item that they branch on.
template <int (Links::*Choose)() const>
struct DancingLinks {
    static constexpr bool in_place = true;
    using Node = Links;

    const Instance& instance;

    Links root() const { return Links(instance); }
    bool is_solution(const Links& links) const { return links.is_solved(); }
    Solution solution(const Links& links) const { return links.chosen_options(); }
    void expand(Links& links, auto&& child) const {
        links.try_options((links.*Choose)(), [&] { child(links); });
    }
};

}  // namespace coppice::exact_cover
