#pragma once

#include "core/exact_sum.hpp"
#include "core/vector_math.hpp"

namespace carom::detail {

/// A sum of impulses times separations: row i is for the part of the impulse along axis i.
template <int D> struct Tensor {
    PerAxis<Vec<D>, D> rows{};

    static Tensor of(Vec<D> impulse, Vec<D> separation) {
        Tensor product;
        for (int axis = 0; axis < D; ++axis) product.rows[axis] = separation * impulse[axis];
        return product;
    }
    void add(const Tensor& other, double factor = 1) {
        for (int axis = 0; axis < D; ++axis) rows[axis] += other.rows[axis] * factor;
    }
    /// As users get it.
    [[nodiscard]] std::array<double, 9> in_space() const {
        std::array<double, 9> all{};
        for (int part = 0; part < D * D; ++part)
            all[part / D * 3 + part % D] = rows[part / D][part % D];
        return all;
    }
    void persist(auto& io) {
        for (int axis = 0; axis < D; ++axis) io(rows[axis]);
    }
};

/// The virial and its tensor. Threads carry out plain hits in no fixed order, so those are summed
/// exactly. For the tensor each is first rounded to ten digits or more, on a scale that follows
/// from its own size. Thousands of like size then add up exactly in plain doubles.
template <int D> class VirialSum {
public:
    /// A push along the line of the centres, in any order.
    void add(double virial, Vec<D> normal) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &virial, sizeof bits);
        const auto scale = static_cast<std::uint32_t>(bits >> 55U) & 0xffU;
        Bin& bin = bins_[scale % bins_.size()];
        if (bin.scale != scale || bin.room == 0) [[unlikely]]
            renew(bin, scale);
        --bin.room;
        const auto rounded = [rounder = bin.rounder](double term) {
            return (term + rounder) - rounder;
        };
        const Vec3 n = in_space(normal);
        const Vec3 push = n * virial;
        bin.trace += rounded(virial);
        bin.trace_rest += virial - rounded(virial);
        bin.sums[0] += rounded(push.x * n.x);
        bin.sums[1] += rounded(push.y * n.x);
        if constexpr (D == 3) {
            bin.sums[2] += rounded(push.x * n.z);
            bin.sums[3] += rounded(push.y * n.z);
            bin.sums[4] += rounded(push.z * n.z);
        }
    }
    /// What one thread adds, in the order of time.
    void add_in_turn(double virial, const Tensor<D>& tensor) {
        if (virial != 0) trace_.add(virial);
        in_turn_.add(tensor);
    }
    void add(VirialSum other) {
        other.empty_bins();
        trace_.add(other.trace_);
        for (int part = 0; part <= parts; ++part) exact_[part].add(other.exact_[part]);
        in_turn_.add(other.in_turn_);
    }

    [[nodiscard]] double value() const {
        VirialSum whole = *this;
        whole.empty_bins();
        return whole.trace_.value();
    }
    [[nodiscard]] Tensor<D> tensor() const {
        VirialSum whole = *this;
        whole.empty_bins();
        const auto part = [&](int place) { return whole.exact_[place].value(); };
        Tensor<D> sum;
        sum.rows[0].x = part(0);
        sum.rows[0].y = sum.rows[1].x = part(1);
        sum.rows[1].y = part(parts) - part(0);
        if constexpr (D == 3) {
            sum.rows[2] = {sum.rows[0].z = part(2), sum.rows[1].z = part(3), part(4)};
            sum.rows[1].y -= part(4);
        }
        sum.add(in_turn_);
        return sum;
    }

    void persist(auto& io) {
        VirialSum whole = *this;
        whole.empty_bins();
        io(whole.trace_, whole.exact_, whole.in_turn_);
        if (io.reads) *this = whole;
    }

private:
    /// They are xx and xy, and then xz, yz and zz. yy is what the trace leaves.
    static constexpr int parts = D * (D + 1) / 2 - 1;

    /// For the terms of eight binary exponents.
    struct Bin {
        PerAxis<double, parts> sums{};
        double trace = 0;
        double trace_rest = 0; ///< What rounding took from it, which has few digits too.
        double rounder = 0;    ///< Adding it drops the digits that a full bin could not keep.
        std::uint32_t scale = 0;
        std::uint32_t room = 0;
    };

    [[gnu::noinline]] void renew(Bin& bin, std::uint32_t scale) {
        constexpr int room_bits = 12;
        for (int part = 0; part < parts; ++part) exact_[part].add(bin.sums[part]);
        exact_[parts].add(bin.trace);
        trace_.add(bin.trace);
        trace_.add(bin.trace_rest);
        bin = {.rounder = std::ldexp(1.5, 8 * static_cast<int>(scale + 1) - 1023 + room_bits),
               .scale = scale,
               .room = 1U << room_bits};
    }
    void empty_bins() {
        for (Bin& bin : bins_) {
            if (bin.rounder != 0) renew(bin, bin.scale);
        }
    }

    std::array<Bin, 4> bins_{};
    ExactSum trace_;
    std::array<ExactSum, parts + 1> exact_; ///< The last is their trace.
    Tensor<D> in_turn_;
};

} // namespace carom::detail
