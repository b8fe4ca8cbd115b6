#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace carom::detail {

/// A sum of finite doubles that rounds nothing, so the order and grouping of its terms change no
/// bit, and adding `-x` takes `x` back. It is one long integer in two's complement, whose unit is
/// the smallest double.
class ExactSum {
public:
    void add(double term) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &term, sizeof bits);
        const auto exponent = static_cast<unsigned>(bits >> fraction_bits) & 0x7ffU;
        const std::uint64_t is_normal = exponent != 0 ? 1 : 0;
        const std::uint64_t digits = (bits & fraction_mask) | is_normal << fraction_bits;
        const auto place = static_cast<unsigned>(exponent - is_normal);
        const std::uint64_t low = digits << place % 64;
        const std::uint64_t high = digits >> 1U >> (63 - place % 64);
        std::size_t limb = place / 64;
        if (term < 0) {
            std::uint64_t borrow = high + take(limbs_[limb], low);
            do {
                borrow = take(limbs_[++limb], borrow);
            } while (borrow != 0 && limb + 1 < limb_count);
        } else {
            std::uint64_t carry = high + put(limbs_[limb], low);
            do {
                carry = put(limbs_[++limb], carry);
            } while (carry != 0 && limb + 1 < limb_count);
        }
    }

    void add(const ExactSum& other) {
        std::uint64_t carry = 0;
        for (std::size_t limb = 0; limb < limb_count; ++limb) {
            const std::uint64_t first = put(limbs_[limb], other.limbs_[limb]);
            carry = first + put(limbs_[limb], carry);
        }
    }

    /// The nearest double.
    [[nodiscard]] double value() const {
        if (limbs_.back() >> 63U == 0) return magnitude();
        ExactSum opposite;
        for (std::size_t limb = 0; limb < limb_count; ++limb) opposite.limbs_[limb] = ~limbs_[limb];
        opposite.add(std::ldexp(1.0, unit_exponent));
        return -opposite.magnitude();
    }

    bool operator==(const ExactSum&) const = default;

    /// Leaves out the zeros at both ends.
    void persist(auto& io) {
        const std::size_t end = used_limbs();
        std::uint8_t first = 0;
        while (first < end && limbs_[first] == 0) ++first;
        std::vector<std::uint64_t> kept(limbs_.data() + first, limbs_.data() + end);
        io(first, kept);
        io.require(first + kept.size() <= limb_count, "a sum");
        if (!io.reads) return;
        limbs_ = {};
        std::copy(kept.begin(), kept.end(), limbs_.data() + first);
    }

private:
    static constexpr unsigned fraction_bits = 52;
    static constexpr std::uint64_t fraction_mask = (std::uint64_t{1} << fraction_bits) - 1;
    static constexpr int unit_exponent = -1074;
    /// The 2,098 bits that doubles span, and room for 2^77 of the largest.
    static constexpr std::size_t limb_count = 34;

    /// These two return what is carried to the next limb.
    static std::uint64_t put(std::uint64_t& limb, std::uint64_t amount) {
        limb += amount;
        return limb < amount ? 1 : 0;
    }
    static std::uint64_t take(std::uint64_t& limb, std::uint64_t amount) {
        const std::uint64_t borrow = limb < amount ? 1 : 0;
        limb -= amount;
        return borrow;
    }

    [[nodiscard]] std::size_t used_limbs() const {
        std::size_t used = limb_count;
        while (used > 0 && limbs_[used - 1] == 0) --used;
        return used;
    }

    [[nodiscard]] double magnitude() const {
        if (used_limbs() == 0) return 0;
        const std::size_t top = used_limbs() - 1;
        std::uint64_t leading = limbs_[top];
        std::uint64_t rest = top > 0 ? limbs_[top - 1] : 0;
        int exponent = unit_exponent + 64 * static_cast<int>(top);
        for (; leading >> 63U == 0; --exponent, rest <<= 1U) leading = leading << 1U | rest >> 63U;
        for (std::size_t limb = 0; limb + 1 < top; ++limb) rest |= limbs_[limb];
        // Whatever lies below the leading 64 bits can only break a tie.
        return std::ldexp(static_cast<double>(leading | (rest != 0 ? 1U : 0U)), exponent);
    }

    std::array<std::uint64_t, limb_count> limbs_{};
};

} // namespace carom::detail
