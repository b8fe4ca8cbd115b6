// Reads or writes values as little-endian bytes. One list of fields serves both ways.
#pragma once

#include <carom/error.hpp>
#include <carom/quaternion.hpp>
#include <carom/vec.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace carom::detail {

/// `part` completes "in ...".
[[noreturn, gnu::noinline]] inline void refuse_damage(const char* part) {
    throw Error(std::string("the snapshot is damaged: there is an impossible value in ") + part);
}

/// `io(a, b, ...)` takes numbers, containers of them, a class with a member `persist(io)`, or a
/// struct with an overload of `fields(io, value)`. Writing changes no value.
template <bool Reads> class Archive {
public:
    static constexpr bool reads = Reads;

    Archive() = default;
    explicit Archive(std::span<const std::uint8_t> bytes) : unread_(bytes) {}

    template <class... Values> void operator()(Values&... values) { (pass(values), ...); }

    /// For what was read. `part` completes "in ...".
    void require(bool holds, const char* part) const {
        if (Reads && !holds) refuse_damage(part);
    }

    /// A count of things that take at least `least_bytes` each.
    std::size_t count(std::size_t size, std::size_t least_bytes = 1) {
        std::uint64_t number = size;
        pass(number);
        require(number <= unread_.size() / least_bytes, "a count");
        return static_cast<std::size_t>(number);
    }

    [[nodiscard]] bool is_used_up() const { return unread_.empty(); }
    [[nodiscard]] std::size_t left() const { return unread_.size(); }
    /// The next bytes, as they are.
    std::span<const std::uint8_t> take(std::uint64_t size) {
        require(size <= unread_.size(), "its length");
        const auto taken = unread_.first(static_cast<std::size_t>(size));
        unread_ = unread_.subspan(taken.size());
        return taken;
    }

    /// Saves moving what is written, if it stays within this size.
    void reserve(std::size_t size) { written_.reserve(size); }
    /// Of what is written.
    [[nodiscard]] std::size_t size() const { return length_; }
    /// Overwrites the number of `size` bytes that was written at `place`.
    void amend(std::size_t place, std::uint64_t number, std::size_t size) {
        store(written_.data() + place, number, size);
    }
    std::vector<std::uint8_t>& written() {
        written_.resize(length_);
        return written_;
    }

private:
    template <class T> void pass(T& value) {
        if constexpr (std::is_enum_v<T>) {
            auto number = static_cast<std::underlying_type_t<T>>(value);
            pass(number);
            if constexpr (Reads) value = static_cast<T>(number);
        } else if constexpr (std::is_floating_point_v<T>) {
            std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t> bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            pass(bits);
            if constexpr (Reads) std::memcpy(&value, &bits, sizeof bits);
            require(!std::isnan(value), "a number");
        } else if constexpr (std::is_integral_v<T>) {
            const std::uint64_t number = pass_bytes(static_cast<std::uint64_t>(value), sizeof(T));
            if constexpr (Reads) value = static_cast<T>(number);
        } else if constexpr (requires { value.persist(*this); }) {
            value.persist(*this);
        } else {
            fields(*this, value);
        }
    }

    template <int D> void pass(Vec<D>& vector) {
        for (int axis = 0; axis < D; ++axis) {
            pass(vector[axis]);
            require(std::isfinite(vector[axis]), "a vector");
        }
    }
    void pass(Quaternion& turn) { (*this)(turn.x, turn.y, turn.z, turn.w); }
    template <class A, class B> void pass(std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T, std::size_t N> void pass(std::array<T, N>& values) {
        for (T& value : values) pass(value);
    }
    template <class T> void pass(std::optional<T>& value) {
        bool present = value.has_value();
        pass(present);
        if constexpr (Reads) value = present ? std::optional<T>(T{}) : std::nullopt;
        if (value) pass(*value);
    }

    // Grown as it is read, so that a false count can't claim more memory than its bytes fill.
    template <class T, class Allocator> void pass(std::vector<T, Allocator>& values) {
        const std::size_t size = count(values.size());
        if constexpr (Reads) values.clear();
        for (std::size_t i = 0; i < size; ++i) pass(Reads ? values.emplace_back() : values[i]);
    }
    template <class T> void pass(std::set<T>& values) {
        std::vector<T> listed(values.begin(), values.end());
        pass(listed);
        if constexpr (Reads) values = {listed.begin(), listed.end()};
    }

    std::uint64_t pass_bytes(std::uint64_t number, std::size_t size) {
        if constexpr (Reads) return fetch(take(size).data(), size);
        const std::size_t place = length_;
        if (place + size > written_.size()) [[unlikely]]
            make_room();
        store(written_.data() + place, number, size);
        length_ = place + size;
        return number;
    }

    // In steps, so that the new bytes are still in the cache when they are written.
    [[gnu::noinline]] void make_room() {
        constexpr std::size_t least = 256;
        constexpr std::size_t most = 16384;
        written_.resize(length_ + std::clamp(length_, least, most));
    }

    static void store(std::uint8_t* bytes, std::uint64_t number, std::size_t size) {
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(bytes, &number, size);
        } else {
            for (std::size_t i = 0; i < size; ++i)
                bytes[i] = static_cast<std::uint8_t>(number >> (8 * i));
        }
    }
    static std::uint64_t fetch(const std::uint8_t* bytes, std::size_t size) {
        std::uint64_t number = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&number, bytes, size);
        } else {
            for (std::size_t i = 0; i < size; ++i) number |= std::uint64_t{bytes[i]} << (8 * i);
        }
        return number;
    }

    std::span<const std::uint8_t> unread_;
    std::vector<std::uint8_t> written_; ///< With room to spare, since a push for each byte is slow.
    std::size_t length_ = 0;
};

} // namespace carom::detail
