#include "core/six_digits.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdio>

namespace carom::test {
namespace {

TEST(NumberInAMessage, IsWhatPrintfWouldGive) {
    for (const double digits : {0.0, 1.0, -1.5, 1.23456789, 9.999994, 9.999996, HUGE_VAL}) {
        for (const int exponent : {-320, -100, -10, -5, -4, -1, 0, 1, 5, 6, 50, 307}) {
            const double number = digits * std::pow(10.0, exponent);
            std::array<char, 32> expected{};
            std::snprintf(expected.data(), expected.size(), "%g", number);
            EXPECT_EQ(detail::in_six_digits(number), expected.data());
        }
    }
    EXPECT_EQ(detail::in_six_digits(std::nan("")), "nan");
}

} // namespace
} // namespace carom::test
