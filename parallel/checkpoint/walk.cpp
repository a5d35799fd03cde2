#include <coppice/parallel/checkpoint/walk.hpp>
#include <coppice/parallel/runtime/words.hpp>

#include <map>

namespace coppice::detail {
namespace {

// The links that lead to a walk, by their depth.
using Chain = std::vector<const Walk*>;

// Writes how many links of the chain still lead to the walk, and then the new ones.
void put_chain(std::string& bytes, Chain& chain, const Walk* walk) {
    chain.resize(walk->depth() + 1);
    for (; walk->depth() > 0 && chain[walk->depth()] != walk; walk = walk->from().walk.get()) {
        chain[walk->depth()] = walk;
    }
    put_word(bytes, walk->depth());
    put_word(bytes, chain.size() - 1 - walk->depth());
    for (const Walk* link : std::span(chain).subspan(walk->depth() + 1)) {
        put_word(bytes, link->from().position);
        put_word(bytes, link->log().nodes);
        put_optional(bytes, link->log().incumbent);
        put_word(bytes, link->log().left);
    }
}

// Splits take every other node, so a task's share of a wide level is a few even runs.
struct EvenRun {
    std::size_t stride = 1;
    std::size_t count = 1;
};

EvenRun run_at_front(std::span<const Place> places) {
    EvenRun run;
    for (; run.count < places.size() && places[run.count].walk == places[0].walk; ++run.count) {
        const std::size_t before = places[run.count - 1].position;
        const std::size_t position = places[run.count].position;
        if (position <= before || (run.count > 1 && position - before != run.stride)) break;
        run.stride = position - before;
    }
    return run;
}

// The tasks of one search share their first links, which need only one replay.
class ChainReader {
public:
    explicit ChainReader(const std::shared_ptr<Walk>& root) : chain_{root} {}

    const std::shared_ptr<Walk>& take_chain(std::string_view& bytes) {
        const std::uint64_t kept = take_word(bytes);
        require_well_formed(kept < chain_.size());
        chain_.resize(kept + 1);
        for (std::size_t links = take_length(bytes); links > 0; --links) take_link(bytes);
        return chain_.back();
    }

private:
    void take_link(std::string_view& bytes) {
        const Place from{chain_.back(), take_word(bytes)};
        const WalkLog log{take_word(bytes), take_optional(bytes), take_word(bytes)};
        require_well_formed(from.position < from.walk->log().left && log.nodes <= INT64_MAX);
        std::shared_ptr<Walk>& walk = known_[{from.walk.get(), from.position}];
        if (!walk || walk->log() != log) walk = std::make_shared<Walk>(from, log);
        chain_.push_back(walk);
    }

    std::vector<std::shared_ptr<Walk>> chain_;
    std::map<std::pair<const Walk*, std::size_t>, std::shared_ptr<Walk>> known_;
};

}  // namespace

Walk::Walk(Place from, const WalkLog& log, std::unique_ptr<NodeList> rest)
    : from_(std::move(from)), log_(log), depth_(from_.walk->depth() + 1), rest_(std::move(rest)) {}

// A long chain would overflow the stack if each link destroyed the one before it.
Walk::~Walk() {
    thread_local std::shared_ptr<Walk>* next_to_go = nullptr;
    if (next_to_go != nullptr) {
        *next_to_go = std::move(from_.walk);
        return;
    }
    std::shared_ptr<Walk> next = std::move(from_.walk);
    next_to_go = &next;
    while (next) std::exchange(next, nullptr).reset();
    next_to_go = nullptr;
}

const NodeList& Walk::rest() {
    std::vector<Walk*> missing;
    for (Walk* link = this; !link->has_rest(); link = link->from_.walk.get()) {
        missing.push_back(link);
    }
    for (; !missing.empty(); missing.pop_back()) missing.back()->replay();
    return *rest_;
}

bool Walk::has_rest() {
    const std::scoped_lock lock(mutex_);
    return rest_ != nullptr;
}

void Walk::replay() {
    const std::scoped_lock lock(mutex_);
    if (rest_) return;
    OneSlice pacer(static_cast<Fuel>(log_.nodes));
    Walked walked = from_.walk->rest_->walk(from_.position, pacer, log_.incumbent, true);
    if (walked.nodes != log_.nodes || !walked.rest || walked.rest->size() != log_.left) {
        throw NotReplayable("the tree cannot be replayed: a walk of " + std::to_string(log_.nodes) +
                            " nodes does not end where it did before. A node's children and their "
                            "order must depend only on the node");
    }
    rest_ = std::move(walked.rest);
}

std::string pack_places(std::span<const Place> places) {
    std::string bytes;
    Chain chain;
    while (!places.empty()) {
        const EvenRun run = run_at_front(places);
        put_chain(bytes, chain, places.front().walk.get());
        for (const std::size_t word : {places.front().position, run.stride, run.count}) {
            put_word(bytes, word);
        }
        places = places.subspan(run.count);
    }
    return bytes;
}

std::vector<Place> unpack_places(std::string_view bytes, const std::shared_ptr<Walk>& root) {
    std::vector<Place> places;
    ChainReader reader(root);
    while (!bytes.empty()) {
        const std::shared_ptr<Walk>& walk = reader.take_chain(bytes);
        const std::size_t left = walk->log().left;
        const std::uint64_t first = take_word(bytes);
        const EvenRun run{take_word(bytes), take_word(bytes)};
        require_well_formed(first < left && run.stride > 0 &&
                            run.count - 1 <= (left - 1 - first) / run.stride);
        for (std::size_t i = 0; i < run.count; ++i)
            places.push_back({walk, first + i * run.stride});
    }
    return places;
}

}  // namespace coppice::detail
