#pragma once

#include <atomic>

namespace carom::detail {

/// A value that one thread may read while another writes it. It orders nothing else, and so costs
/// no more than a plain one.
template <class T> class Relaxed {
public:
    explicit Relaxed(T value = {}) : value_(value) {}
    Relaxed(const Relaxed& other) noexcept : value_(T(other)) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it is a number.
    Relaxed& operator=(const Relaxed& other) noexcept { return *this = T(other); }
    ~Relaxed() = default;

    Relaxed& operator=(T value) noexcept {
        value_.store(value, std::memory_order_relaxed);
        return *this;
    }
    operator T() const noexcept { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<T> value_;
};

} // namespace carom::detail
