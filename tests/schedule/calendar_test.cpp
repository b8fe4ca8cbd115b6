#include "schedule/calendar.hpp"
#include "support/matchers.hpp"

#include <set>

namespace carom::test {
namespace {

void check_against_a_sorted_set(detail::Index balls) {
    detail::Calendar calendar;
    calendar.reset(balls);
    std::set<std::pair<double, detail::Index>> expected;
    std::vector<double> times(balls, detail::never);
    const auto set = [&](detail::Index ball, double time) {
        expected.erase({times[ball], ball});
        times[ball] = time;
        if (time != detail::never) expected.emplace(time, ball);
        calendar.set(ball, time, ball);
    };

    Random random(3);
    for (detail::Index ball = 0; ball < balls; ++ball) set(ball, random.between(0, 1));
    double now = 0;
    double pace = 1;
    for (int step = 0; step < 50000; ++step) {
        if (step % 5000 == 0) pace = random.log_between(1e-6, 1e6);
        const double wait = random.chance(0.1) ? 0 : pace * random.log_between(1e-3, 1e3);
        set(static_cast<detail::Index>(random.between(0, balls)), now + wait);
        const detail::Calendar::Entry* first = calendar.first();
        ASSERT_NE(first, nullptr);
        ASSERT_EQ(std::pair(first->time, first->ball), *expected.begin());
        now = first->time;
        set(first->ball, random.chance(0.3) ? detail::never : now + pace * random.between(0, 1));
    }
}

TEST(Calendar, AgreesWithASortedSetWhileThePaceChangesByOrdersOfMagnitude) {
    check_against_a_sorted_set(500);
    check_against_a_sorted_set(2 * detail::tuning::balls_in_cache);
}

} // namespace
} // namespace carom::test
