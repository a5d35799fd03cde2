#include <coppice/parallel/analysis/joined_sampler.hpp>
#include <coppice/parallel/checkpoint/tracked_search.hpp>
#include <coppice/parallel/checkpoint/tracked_task.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::detail {

// The solutions of `all` have no place of their own, so between ranks they travel as bytes.
class TrackedSearch::PlaceWire final : public Wire {
public:
    explicit PlaceWire(TrackedSearch& search)
        : search_(search), bytes_(search.goal() == Goal::all ? search.inner_.wire() : nullptr) {}

    std::string pack(const Task& task) override {
        return pack_places(static_cast<const TrackedTask&>(task).places());
    }

    std::unique_ptr<Task> unpack(std::string_view bytes) override {
        std::vector<Place> places = unpack_places(bytes, search_.root_);
        // The small remains of earlier tasks go first, or they would pile up from stop to stop.
        if (search_.goal() != Goal::first) {
            std::ranges::stable_sort(places, std::greater(),
                                     [](const Place& place) { return place.walk->depth(); });
        }
        return std::make_unique<TrackedTask>(search_, std::move(places));
    }

    std::string pack_solution() override {
        const std::scoped_lock lock(search_.mutex_);
        return search_.solution_ ? pack_places({&*search_.solution_, 1}) : std::string();
    }

    void accept_solutions(std::string_view bytes) override {
        if (bytes_) return bytes_->accept_solutions(bytes);
        for (const Place& place : unpack_places(bytes, search_.root_)) {
            OneSlice pacer(1);
            const Walked walked = place.walk->rest().walk(place.position, pacer, {}, true);
            if (!walked.found) {
                throw NotReplayable(
                    "the tree cannot be replayed: a stored path no longer leads to a solution");
            }
            search_.publish(place);
        }
    }

    void divert_solutions(std::function<void(std::string_view)> sink) override {
        if (bytes_) bytes_->divert_solutions(std::move(sink));
    }

private:
    TrackedSearch& search_;
    std::unique_ptr<Wire> bytes_;
};

std::unique_ptr<Task> TrackedSearch::start() {
    inner_.start();
    solution_.reset();
    root_ = std::make_shared<Walk>(inner_.root_list());
    return std::make_unique<TrackedTask>(*this, std::vector<Place>{{root_, 0}});
}

std::unique_ptr<Sampler> TrackedSearch::sampler(const Task& task) {
    const std::vector<Place> places = static_cast<const TrackedTask&>(task).places();
    std::vector<std::unique_ptr<Sampler>> parts;
    for (auto place = places.begin(); place != places.end();) {
        Walk& walk = *place->walk;
        std::vector<std::size_t> positions;
        for (; place != places.end() && place->walk.get() == &walk; ++place) {
            positions.push_back(place->position);
        }
        parts.push_back(walk.rest().only(positions));
    }
    return join_samplers(std::move(parts));
}

std::unique_ptr<Wire> TrackedSearch::wire() { return std::make_unique<PlaceWire>(*this); }

// A vector walk that is thrown away would leave an exact node limit unreached.
void TrackedSearch::plan_vectors(const VectorPlan& plan) {
    allows_vectors_ = plan.path != VectorPath::none && !plan.exact_node_limit;
    inner_.plan_vectors(allows_vectors_ ? plan : VectorPlan{});
}

void TrackedSearch::publish(const Place& solution) {
    const NodeList& nodes = solution.walk->rest();
    const std::scoped_lock lock(mutex_);
    const std::optional<std::int64_t> before = objective();
    nodes.publish(solution.position);
    if (goal() != Goal::best || objective() != before) solution_ = solution;
}

}  // namespace coppice::detail
