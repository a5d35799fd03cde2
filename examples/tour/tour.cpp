// The shortest round trip through some cities, with a bound and with dominance.
#include <coppice/cli/run_cli.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

constexpr int most_cities = 24;

struct City {
    double x, y;
};
using Map = std::vector<City>;

double distance(const City& a, const City& b) { return std::hypot(a.x - b.x, a.y - b.y); }

struct Path {
    std::uint32_t visited = 1;
    int stops = 1;
    double length = 0;
    std::array<std::uint8_t, most_cities> order = {};

    int city() const { return order[stops - 1]; }
};

class Tours {
public:
    using Node = Path;
    static constexpr bool minimise = true;

    struct Rules {
        coppice::PruningRule nearest{"nearest", "Each city left costs at least its shortest road"};
    } rules;

    explicit Tours(const Map& map) : cities_(static_cast<int>(map.size())) {
        nearest_.fill(HUGE_VAL);
        for (int to = 0; to < cities_; ++to) {
            for (int from = 0; from < cities_; ++from) {
                road_[from][to] = distance(map[from], map[to]);
                if (from != to) nearest_[to] = std::min(nearest_[to], road_[from][to]);
            }
        }
    }

    Path root() const { return {}; }
    bool is_solution(const Path& path) const { return path.stops == cities_; }
    double objective(const Path& path) const { return path.length + road_[path.city()][0]; }
    std::vector<int> solution(const Path& path) const {
        return {path.order.begin(), path.order.begin() + cities_};
    }

    // The rest of a tour depends only on these two, so of equal paths the shortest is enough.
    std::array<std::uint32_t, 2> merge_key(const Path& path) const {
        return {path.visited, path.order[path.stops - 1]};
    }
    double partial_objective(const Path& path) const { return path.length; }

    void expand(const Path& path, auto&& child) const {
        const double best = child.incumbent().value_or(HUGE_VAL);
        if (rules.nearest.cuts([&] { return least_length(path) >= best; })) return;
        for (int city = 1; city < cities_; ++city) {
            if ((path.visited >> city & 1) != 0) continue;
            Path next{path.visited | 1U << city, path.stops + 1,
                      path.length + road_[path.city()][city], path.order};
            next.order[path.stops] = city;
            child(next);
        }
    }

private:
    double least_length(const Path& path) const {
        double length = path.length + nearest_[0];
        for (int city = 1; city < cities_; ++city) {
            if ((path.visited >> city & 1) == 0) length += nearest_[city];
        }
        return length;
    }

    int cities_;
    std::array<std::array<double, most_cities>, most_cities> road_ = {};
    std::array<double, most_cities> nearest_ = {};
};

Map scatter(const coppice::Parameters& given, coppice::Random& random) {
    Map map(given.integer("cities"));
    for (City& city : map) city = {random.real(0, 100), random.real(0, 100)};
    return map;
}

bool visits_each_city(const Map& map, std::vector<int> tour) {
    std::ranges::sort(tour);
    return tour.size() == map.size() && tour.front() == 0 && tour.back() == std::ssize(map) - 1 &&
           std::ranges::adjacent_find(tour) == tour.end();
}

double length_of(const Map& map, const std::vector<int>& tour) {
    double length = distance(map[tour.back()], map[tour.front()]);
    for (std::size_t i = 1; i < tour.size(); ++i)
        length += distance(map[tour[i - 1]], map[tour[i]]);
    return length;
}

int main(int argc, char** argv) {
    coppice::Registry registry;
    registry.add<Map>("tour", "The shortest round trip", coppice::Goal::best)
        .strategy<Tours, coppice::Goal::best>("paths", "Extend a path from the first city")
        .family("square", {{"cities", 11, 2, most_cities, "cities in a square of side 100"}},
                scatter)
        .verifier(visits_each_city)
        .objective(length_of);
    return coppice::run_cli(argc, argv, registry);
}
