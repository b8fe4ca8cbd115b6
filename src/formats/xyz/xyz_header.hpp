// The values of the keys in a frame's second line.
#pragma once

#include "formats/reading/frames.hpp"
#include "formats/xyz/xyz_text.hpp"

#include <carom/vec.hpp>

namespace carom::formats {

class XyzHeader {
public:
    /// `copied` stand in for carom's keys where another program has dropped those.
    XyzHeader(const Frame& frame, XyzKeys copied, const Problems& problems);

    /// `key` is in lower case.
    [[nodiscard]] bool has(std::string_view key) const { return keys_.contains(key); }
    /// Another program may mean something else by the keys that the format leaves open.
    [[nodiscard]] bool is_ours() const { return has("carom"); }
    /// The `box_code`, if it has to stand in for carom's keys.
    [[nodiscard]] std::string_view box_code() const { return box_code_; }

    /// Whether it has a key that carom does not read.
    [[nodiscard]] bool has_unknown_key() const;
    [[nodiscard]] bool empty() const { return keys_.empty(); }

    /// How many values a key may have. Messages name the last.
    using Counts = std::initializer_list<std::size_t>;
    /// These two give none if the key is absent.
    [[nodiscard]] std::vector<double> numbers(std::string_view key, Counts counts) const;
    [[nodiscard]] std::vector<bool> flags(std::string_view key, Counts counts) const;

    [[nodiscard]] double number(std::string_view key, double usual) const;
    /// With 0 for the components that are not given.
    [[nodiscard]] Vec3 vector(std::string_view key) const;
    [[nodiscard]] double time() const;
    [[nodiscard]] std::string text(std::string_view key) const;

    [[noreturn]] void give_up(std::string_view cause) const { problems_->give_up(line_, cause); }

private:
    template <class T>
    std::vector<T> list(std::string_view key, Counts counts, std::string_view noun,
                        const auto& read) const;

    XyzKeys keys_;
    std::string box_code_;
    Line line_;
    const Problems* problems_;
};

} // namespace carom::formats
