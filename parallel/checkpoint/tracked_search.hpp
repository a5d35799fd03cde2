// A search by value or by masks whose tasks know where they are: see walk.hpp.
#pragma once

#include <coppice/parallel/checkpoint/walk.hpp>
#include <coppice/parallel/runtime/pace.hpp>

namespace coppice::detail {

class TrackedSearch final : public Search {
public:
    // The inner search must have a `root_list`. No walk takes much longer than `walk_time`.
    TrackedSearch(Search& inner, Clock::duration walk_time)
        : inner_(inner), walk_time_(walk_time) {}

    Goal goal() const override { return inner_.goal(); }
    std::unique_ptr<Task> start() override;
    std::optional<std::int64_t> objective() const override { return inner_.objective(); }

    std::unique_ptr<Sampler> sampler(const Task& task) override;
    std::unique_ptr<Profiler> profiler() override { return nullptr; }
    std::unique_ptr<NodeList> root_list() override { return nullptr; }
    std::unique_ptr<Wire> wire() override;

    void set_probing(bool is_probing) override { inner_.set_probing(is_probing); }
    void set_initial_bound(std::optional<std::int64_t> bound) override {
        inner_.set_initial_bound(bound);
    }
    void let_count_wrap() override { inner_.let_count_wrap(); }
    void plan_vectors(const VectorPlan& plan) override;

    // The rest serves its tasks.
    Clock::duration walk_time() const { return walk_time_; }
    bool uses_vectors() const { return allows_vectors_ && root_->rest().has_vector_walker(); }
    void publish(const Place& solution);

private:
    class PlaceWire;

    Search& inner_;
    const Clock::duration walk_time_;
    bool allows_vectors_ = false;
    std::shared_ptr<Walk> root_;
    std::mutex mutex_;
    std::optional<Place> solution_;
};

}  // namespace coppice::detail
