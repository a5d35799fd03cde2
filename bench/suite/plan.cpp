#include <coppice/bench/suite/identity.hpp>
#include <coppice/bench/suite/plan.hpp>

#include <algorithm>

namespace coppice::bench {

Plan make_plan(Suite suite, ShardChoice shard, int cores) {
    Plan plan{std::move(suite), shard};
    std::size_t dealt = 0;
    for (const Case& source : plan.suite.cases) {
        const std::size_t case_index = plan.methods.size();
        const std::size_t methods = plan.methods.emplace_back(source.methods(cores)).size();
        for (std::size_t ordinal = 0; ordinal < source.instance_count(); ++ordinal) {
            // Whole instances are dealt out, so that no pair is split between machines.
            if (static_cast<int>(dealt++ % shard.count) + 1 != shard.index) continue;
            const auto position = static_cast<std::uint32_t>(plan.instances.size());
            plan.instances.push_back(
                {instance_name(source, ordinal), case_index, ordinal, plan.cells.size()});
            for (std::uint32_t method = 0; method < methods; ++method) {
                plan.cells.push_back({position, method});
            }
        }
    }
    return plan;
}

const Case& Plan::case_of(const PlannedInstance& instance) const {
    return suite.cases[instance.case_index];
}

const Case& Plan::case_of(const Cell& cell) const { return case_of(instances[cell.instance]); }

const Method& Plan::method_of(const Cell& cell) const {
    return methods[instances[cell.instance].case_index][cell.method];
}

std::uint64_t Plan::measurements() const {
    std::uint64_t total = 0;
    for (const Cell& cell : cells) total += case_of(cell).settings.rounds;
    return total;
}

int Plan::rounds() const {
    int most = 0;
    for (const Case& source : suite.cases) most = std::max(most, source.settings.rounds);
    return most;
}

std::vector<std::uint32_t> Plan::cells_in_round(int round) const {
    std::vector<std::uint32_t> positions;
    for (std::uint32_t position = 0; position < cells.size(); ++position) {
        if (round <= case_of(cells[position]).settings.rounds) positions.push_back(position);
    }
    return positions;
}

std::vector<std::uint32_t> Plan::cells_at_point_of(const PlannedInstance& instance) const {
    const auto point_of = [this](const PlannedInstance& one) {
        const Case& source = case_of(one);
        return std::pair(one.case_index, source.family ? one.ordinal / source.instances : 0);
    };
    std::vector<std::uint32_t> positions;
    const auto point = point_of(instance);
    for (auto one = std::ranges::lower_bound(instances, point, {}, point_of);
         one != instances.end() && point_of(*one) == point; ++one) {
        for (std::size_t method = 0; method < methods[one->case_index].size(); ++method) {
            positions.push_back(one->first_cell + method);
        }
    }
    return positions;
}

std::vector<Plan::Heat> Plan::order(const std::vector<std::uint32_t>& positions, int round) const {
    std::vector<Heat> heats;
    for (const std::uint32_t position : positions) {
        if (method_of(cells[position]).is_of_this_build()) heats.emplace_back();
        heats.back().push_back(position);
    }
    // Counting down from the last index keeps clear of the instances' own streams.
    Random random(suite.seed, ~static_cast<std::uint64_t>(round));
    random.shuffle(heats);
    for (Heat& heat : heats) random.shuffle(heat);
    return heats;
}

}  // namespace coppice::bench
