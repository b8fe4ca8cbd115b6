#include "solver/lanes.hpp"
#include "support/matchers.hpp"

namespace carom::test {
namespace {

template <class Lanes> std::vector<float> mix_of_all_operations() {
    Random random(5);
    std::vector<float> rows(32);
    for (float& value : rows) value = static_cast<float>(random.normal());
    const std::array<detail::Index, 4> places{6, 0, 14, 8};
    const auto [a, b, c] = Lanes::template gather<3>(rows.data(), places.data());
    const auto [d, e] = Lanes::template gather<2>(rows.data(), places.data());
    const Lanes result = sqrt(a * a + Lanes::all(0.3F)) / b - min(c, d) * max(a, e);
    Lanes::scatter(rows.data(), places.data(), std::array{result, d, e});
    const auto [f, h, i] = Lanes::template gather<3>(rows.data(), places.data());
    std::vector<float> mix(20);
    Lanes::scatter(mix.data(), places.data(), std::array{f, h});
    i.added_to(a).store(&mix[16]);
    return mix;
}

TEST(SolverLanes, GiveTheSameBitsWithAndWithoutSimd) {
    EXPECT_EQ(mix_of_all_operations<detail::Lanes>(), mix_of_all_operations<detail::PlainLanes>());
}

} // namespace
} // namespace carom::test
