#include "solver/lanes.hpp"
#include "solver/sweeps.hpp"
#include "support/matchers.hpp"

#include <bit>

namespace carom::test {
namespace {

using detail::Grip;
using detail::Index;

/// Sweeps three blocks of random contacts among 32 balls. Returns the bits of what they did.
template <int D>
std::vector<std::uint32_t> swept(Grip grip, Index width,
                                 detail::SweepSteps<D> (*steps_for)(const detail::Problem<D>&)) {
    constexpr Index balls = 2 * detail::block_size;
    Random random(5);
    const auto any = [&] { return static_cast<float>(random.normal()); };
    std::vector<detail::ContactBlock<D>> blocks(3);
    std::vector<detail::FrictionBlock<D>> rubs(3);
    for (Index block = 0; block < 3; ++block) {
        for (Index lane = 0; lane < detail::block_size; ++lane) {
            blocks[block].a[lane] = 2 * ((2 * block + 3) * lane % balls);
            blocks[block].b[lane] = 2 * ((2 * block + 3) * (lane + balls / 2) % balls);
            const Vec<D> normal = random.direction<D>();
            for (int axis = 0; axis < D; ++axis) blocks[block].normal[axis][lane] = normal[axis];
            rubs[block].friction[lane] = std::abs(any());
        }
    }
    const std::size_t row_size = detail::row_size<D>(grip);
    std::vector<float> rows(2 * balls * row_size);
    std::vector<float> earlier_rows(rows.size());
    std::vector<float> constants(4 * balls);
    for (float& value : rows) value = any();
    for (float& value : constants) value = 1 + std::abs(any());
    const std::array<Index, 3> run_ends{16, 32, 48};
    const detail::Problem<D> problem{.blocks = blocks.data(),
                                     .rubs = rubs.data(),
                                     .width = width,
                                     .constants = constants.data(),
                                     .rows = rows.data(),
                                     .spin_rows = rows.data() + balls * row_size,
                                     .earlier_rows = earlier_rows.data(),
                                     .grip = grip,
                                     .rolling_resistance = 0.1F};
    const detail::SweepSteps<D> steps = steps_for(problem);
    steps.prepare(problem, {0, run_ends.back()});
    earlier_rows = rows;
    std::vector<std::uint32_t> bits;
    for (const float beta : {0.0F, 0.25F, 0.4F, 0.5F}) {
        steps.leap(problem, {0, static_cast<Index>(rows.size())}, beta);
        const detail::Change change = steps.sweep(problem, 0, run_ends, beta);
        bits.push_back(std::bit_cast<std::uint32_t>(change.weighted_sum));
        bits.push_back(std::bit_cast<std::uint32_t>(change.largest));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i % row_size != 3) bits.push_back(std::bit_cast<std::uint32_t>(rows[i]));
    }
    return bits;
}

template <int D> void expect_the_same_bits() {
    for (const Grip grip : {Grip::none, Grip::full}) {
        const auto plain =
            swept<D>(grip, detail::narrow_width,
                     detail::HWY_NAMESPACE::in_solver::steps_with<detail::PlainLanes, D>);
        for (const Index width : {detail::narrow_width, detail::widest_sweep()})
            EXPECT_EQ(swept<D>(grip, width, detail::steps_for), plain) << D << "D, " << width;
    }
}

TEST(SolverLanes, GiveTheSameBitsWithAndWithoutSimd) {
    expect_the_same_bits<2>();
    expect_the_same_bits<3>();
}

} // namespace
} // namespace carom::test
