// `fewest-options` with merging, and the options that are left as a set of bits. A move clears the
// columns of its marks, and an item's options are counted a word at a time. Nothing needs to be
// undone. As the set thins out, its options are packed into fewer words. Sparse problems go to
// `forced`.
#include <coppice/kernels/exact_cover/merging.hpp>

#include <algorithm>
#include <bit>
#include <climits>
#include <span>

namespace coppice::exact_cover {
namespace {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

void for_each_bit(Word bits, std::size_t word, auto&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(64 * word + std::countr_zero(bits));
}

// A list of marks for each option, in one piece of memory.
class Lists {
public:
    void add(int mark) { marks_.push_back(static_cast<std::uint16_t>(mark)); }
    void end_list() { ends_.push_back(static_cast<std::uint32_t>(marks_.size())); }
    std::span<const std::uint16_t> operator[](std::size_t option) const {
        return {marks_.data() + ends_[option], marks_.data() + ends_[option + 1]};
    }

private:
    std::vector<std::uint16_t> marks_;
    std::vector<std::uint32_t> ends_{0};
};

// Some of the options, numbered anew. A mark's column holds those that it rules out, so a primary
// item's holds its options.
struct Table {
    std::vector<std::uint32_t> options;
    std::size_t words = 0;  // in a column
    std::vector<Word> columns;
};

template <std::size_t MarkWords>
class Bitsets {
public:
    static constexpr bool in_place = true;
    using Key = std::array<Word, MarkWords>;

    struct Place {
        Key marks{};
        Table* table = nullptr;
        Word* left = nullptr;  // the options that are left. Deeper sets follow it
        int* end_of_chosen = nullptr;
        std::uint64_t choice = 0;  // the fewest options that an item has, above that item's number
    };

    struct Node {
        Place at;
        std::vector<Table> tables;  // each has at most half the words of the one before
        std::vector<Word> sets;
        std::vector<int> chosen;
        Thrift thrift;
    };

    Bitsets(const Instance& instance, const Marks& marks)
        : primary_items_(instance.primary),
          marks_(marks.count()),
          options_(instance.options.size()) {
        for (int item = 0; item < instance.primary; ++item)
            primary_[item / 64] |= Word{1} << item % 64;
        for (std::size_t option = 0; option < options_; ++option) {
            marks.for_each_set_by(option, [this](int mark) { sets_.add(mark); });
            sets_.end_list();
            marks.for_each_against(option, [this](int mark) { against_.add(mark); });
            against_.end_list();
        }
    }

    Node root() const {
        const std::size_t words = words_for(options_);
        Node node{{},
                  std::vector<Table>(std::bit_width(words) + 1),
                  std::vector<Word>((primary_items_ + 3) * words),
                  std::vector<int>(primary_items_),
                  Thrift(primary_items_, /*thrifty=*/true)};
        node.at = {{}, node.tables.data(), node.sets.data(), node.chosen.data()};
        for (std::uint32_t option = 0; option < options_; ++option)
            node.at.table->options.push_back(option);
        fill(*node.at.table, node.at.left);
        node.at.choice = choice_at<0>(node.at);
        return node;
    }

    bool is_solution(const Node& node) const { return node.at.choice == no_item; }
    Solution solution(const Node& node) const {
        Solution options(node.chosen.data(), static_cast<const int*>(node.at.end_of_chosen));
        std::ranges::sort(options);
        return options;
    }

    std::optional<Key> merge_key(const Node& node) const {
        return node.thrift.wants_look_up() ? std::optional(node.at.marks) : std::nullopt;
    }

    void expand(Node& node, auto&& child) const {
        node.thrift.note_expansion();
        if (node.at.choice < one_option) return;
        const Place own = node.at;
        Place from = own;
        if (own.table->words > 2 && branches(own)) from = repacked(own);
        const Table& table = *from.table;
        const Word* const column = &table.columns[own.choice % one_option * table.words];
        for (std::size_t word = 0; word < table.words; ++word) {
            for_each_bit(column[word] & from.left[word], word, [&](std::size_t option) {
                choose(table.options[option], from, node.at);
                node.thrift.search(branches(node.at), [&] { child(node); });
            });
        }
        node.at = own;
    }

private:
    static constexpr std::uint64_t one_option = 1 << 16;
    static constexpr std::uint64_t no_item = UINT64_MAX;

    static bool branches(const Place& place) {
        return place.choice >= 2 * one_option && place.choice != no_item;
    }

    // From the table's options. All of them are `left`.
    void fill(Table& table, Word* left) const {
        const std::size_t words = table.words = words_for(table.options.size());
        table.columns.assign(marks_ * words, 0);
        std::fill_n(left, words, ~Word{0});
        if (table.options.size() % 64 != 0)
            left[words - 1] = (Word{1} << table.options.size() % 64) - 1;
        for (std::size_t option = 0; option < table.options.size(); ++option) {
            Word* const row = table.columns.data() + option / 64;
            for (const std::size_t mark : against_[table.options[option]])
                row[mark * words] |= Word{1} << option % 64;
        }
    }

    [[gnu::noinline]] Place repacked(Place place) const {
        const Table& old = *place.table;
        std::size_t options = 0;
        for (std::size_t word = 0; word < old.words; ++word)
            options += std::popcount(place.left[word]);
        if (3 * words_for(options) > old.words) return place;
        Table& table = *++place.table;
        table.options.clear();
        for (std::size_t word = 0; word < old.words; ++word) {
            for_each_bit(place.left[word], word,
                         [&](std::size_t option) { table.options.push_back(old.options[option]); });
        }
        fill(table, place.left += old.words);
        return place;
    }

    // Small tables have loops of a known length.
    [[gnu::noinline]] void choose(std::uint32_t option, const Place& from, Place& to) const {
        switch (from.table->words) {
            case 1: return choose_in<1>(option, from, to);
            case 2: return choose_in<2>(option, from, to);
            case 3: return choose_in<3>(option, from, to);
            case 4: return choose_in<4>(option, from, to);
            default: return choose_in<0>(option, from, to);
        }
    }

    template <std::size_t Words>
    void choose_in(std::uint32_t option, const Place& from, Place& to) const {
        const std::size_t words = Words > 0 ? Words : from.table->words;
        Word* __restrict const left = from.left + words;
        const Word* const columns = from.table->columns.data();
        to = {from.marks, from.table, left, from.end_of_chosen + 1};
        *from.end_of_chosen = static_cast<int>(option);
        for (std::size_t word = 0; word < words; ++word) left[word] = from.left[word];
        for (const std::size_t mark : sets_[option]) {
            to.marks[mark / 64] |= Word{1} << mark % 64;
            for (std::size_t word = 0; word < words; ++word)
                left[word] &= ~columns[mark * words + word];
        }
        to.choice = choice_at<Words>(to);
    }

    template <std::size_t Words>
    std::uint64_t choice_at(const Place& place) const {
        const std::size_t words = Words > 0 ? Words : place.table->words;
        const Word* const columns = place.table->columns.data();
        std::uint64_t choice = no_item;
        for (std::size_t part = 0; part < MarkWords; ++part) {
            for (Word open = primary_[part] & ~place.marks[part]; open != 0; open &= open - 1) {
                const std::size_t item = 64 * part + std::countr_zero(open);
                std::uint64_t options = 0;
                for (std::size_t word = 0; word < words; ++word) {
                    options += std::popcount(columns[item * words + word] & place.left[word]);
                }
                if (options == 0) return item;
                choice = std::min(choice, options * one_option + item);
            }
        }
        return choice;
    }

    std::size_t primary_items_;
    std::size_t marks_;
    std::size_t options_;
    Key primary_{};
    Lists sets_;     // the marks that each option sets
    Lists against_;  // and those that rule it out
};

// Links make a few updates for each option that a move's other items take out. Bitsets read a bit
// for each item and option. The number of options drops out of the ratio.
bool is_dense(const Instance& instance) {
    double entries = 0;
    for (const std::vector<int>& option : instance.options)
        entries += static_cast<double>(option.size());
    const double size = entries / static_cast<double>(instance.options.size());
    return 384 * size * size * (size - 1) >=
           static_cast<double>(instance.primary * instance.items.size());
}

bool has_item_in_no_option(const Instance& instance) {
    std::vector<char> is_met(instance.items.size());
    for (const std::vector<int>& option : instance.options) {
        for (const int item : option) is_met[item] = 1;
    }
    return std::count(is_met.begin(), is_met.begin() + instance.primary, 0) > 0;
}

// Their search is over before bitsets or a table are set up.
constexpr std::size_t too_few_options = 24;

SearchTree bitsets_tree(const Instance& instance, const SearchRequest& request) {
    if (instance.options.size() <= too_few_options) return fewest_options_tree(instance, request);
    static const Instance one_such_item{.items = {"a"}, .primary = 1};
    if (has_item_in_no_option(instance)) return fewest_options_tree(one_such_item, request);
    if (!is_dense(instance)) return forced_tree(instance, request);
    const Marks marks(instance);
    // A queue would cost more than the looks at every item that it saves.
    if (marks.count() > Marks::most) return fewest_options_tree(instance, request);
    return marks.count() <= 128 ? request.tree<Bitsets<2>>(instance, marks)
                                : request.tree<Bitsets<8>>(instance, marks);
}

}  // namespace

void add_bitsets(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("bitsets",
                  "Keep the options that are left as bits; or forced, if the problem is sparse",
                  detail::all_but_best(), bitsets_tree)
        .merges();
}

}  // namespace coppice::exact_cover
