#include "contact/lanes.hpp"
#include "support/matchers.hpp"

namespace carom::test {
namespace {

template <class Lanes> std::vector<float> mix_of_all_operations() {
    Random random(5);
    std::array<Lanes, detail::lane_count> rows;
    for (Lanes& row : rows) {
        for (int lane = 0; lane < detail::lane_count; ++lane)
            row[lane] = static_cast<float>(random.normal());
    }
    const auto [a, b, c, d] = transposed(rows);
    const Lanes result = sqrt(a * a + Lanes(0.3F)) / b - min(c, d) * max(a, d);
    return {result[0], result[1], result[2], result[3]};
}

TEST(SolverLanes, GiveTheSameBitsWithAndWithoutSimd) {
    EXPECT_EQ(mix_of_all_operations<detail::Lanes>(), mix_of_all_operations<detail::PlainLanes>());
}

} // namespace
} // namespace carom::test
