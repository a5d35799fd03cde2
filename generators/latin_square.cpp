// Jacobson and Matthews's random walk. A square is a cube with one 1 on every line. A move adds 1
// and -1 in turn to the corners of a box, and so keeps the lines' sums. It may leave one -1 for a
// while.
#include <coppice/generators/latin_square.hpp>

#include <array>
#include <bit>

namespace coppice::detail {
namespace {

using Point = std::array<int, 3>;  // row, column and digit

class Cube {
public:
    explicit Cube(int order) : order_(order), values_(order * order * order) {
        for (int row = 0; row < order; ++row) {
            for (int column = 0; column < order; ++column)
                at({row, column, (row + column) % order}) = 1;
        }
    }

    // From one square to another.
    void walk(Random& random) {
        Point point;
        do {
            for (int& coordinate : point) coordinate = random.between(0, order_ - 1);
        } while (at(point) != 0);
        do {
            point = move_at(point, random);
        } while (at(point) < 0);
    }

    std::vector<int> square() const {
        std::vector<int> digits;
        for (int i = 0; i < std::ssize(values_); ++i) {
            if (values_[i] == 1) digits.push_back(i % order_);
        }
        return digits;
    }

private:
    int& at(const Point& point) {
        return values_[(point[0] * order_ + point[1]) * order_ + point[2]];
    }

    // Gives the opposite corner.
    Point move_at(const Point& near, Random& random) {
        Point far;
        for (int axis = 0; axis < 3; ++axis) {
            // A line through a -1 has two 1s.
            int skips = at(near) < 0 ? random.between(0, 1) : 0;
            Point probe = near;
            for (probe[axis] = 0; at(probe) != 1 || skips-- > 0;) ++probe[axis];
            far[axis] = probe[axis];
        }
        for (unsigned corner = 0; corner < 8; ++corner) {
            Point point;
            for (int axis = 0; axis < 3; ++axis)
                point[axis] = (corner >> axis & 1) != 0 ? far[axis] : near[axis];
            at(point) += std::popcount(corner) % 2 == 0 ? 1 : -1;
        }
        return far;
    }

    int order_;
    std::vector<int> values_;
};

}  // namespace

// A walk takes about `order` moves.
std::vector<int> random_latin_square(int order, Random& random) {
    Cube cube(order);
    for (int walks = order > 1 ? order * order + random.between(0, 1) : 0; walks > 0; --walks)
        cube.walk(random);
    return cube.square();
}

}  // namespace coppice::detail
