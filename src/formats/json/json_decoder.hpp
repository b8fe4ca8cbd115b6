// Turns JSON values into the structs of a scene, and notes what does not fit.
#pragma once

#include "core/vector_math.hpp"
#include "fields/lists.hpp"
#include "formats/json/json_tree.hpp"
#include "formats/reading/draft.hpp"
#include "scene/scene_keys.hpp"

#include <array>
#include <span>
#include <utility>

namespace carom::formats {

/// The way to a value, spelt out only for a message: `timeline[2].gravity`.
struct Place {
    const Place* parent = nullptr;
    std::string_view key{}; ///< Empty for an item of a list.
    std::size_t index = 0;
    std::string_view noun{}; ///< What the value is, where that decides which keys it has.

    [[nodiscard]] std::string spelt() const;
};

class JsonDecoder {
public:
    /// What has settled how many components a vector has, such as "line 3 makes the scene".
    std::string dimensions_cause;
    MeshFiles mesh_files;

    /// Returns what was wrong with `value`, which messages call by `key` if there is one.
    template <class T>
    std::vector<Problem> decode(const JsonValue& value, T& out, std::string_view key = {}) {
        const Place top;
        read(value, key.empty() ? top : Place{&top, key}, out);
        return std::exchange(problems_, {});
    }

private:
    using Kind = JsonValue::Kind;

    void read(const JsonValue& value, const Place& place, double& out);
    void read(const JsonValue& value, const Place& place, std::uint32_t& out);
    void read(const JsonValue& value, const Place& place, bool& out);
    void read(const JsonValue& value, const Place& place, std::string& out);
    void read(const JsonValue& value, const Place& place, Color& out);
    void read(const JsonValue& value, const Place& place, BallId& out);
    void read(const JsonValue& value, const Place& place, BallList& out);
    void read(const JsonValue& value, const Place& place, Spin<2>& out);
    void read(const JsonValue& value, const Place& place, Spin<3>& out);
    void read(const JsonValue& value, const Place& place, Orientation<2>& out);
    void read(const JsonValue& value, const Place& place, Orientation<3>& out);
    void read(const JsonValue& value, const Place& place, Pair& out);
    void read(const JsonValue& value, const Place& place, OptionalPair& out);
    void read(const JsonValue& value, const Place& place, Triangle& out);

    template <int D> void read(const JsonValue& value, const Place& place, Profile<D>& out) {
        if (!expect(value, place, Kind::list, "a list")) return;
        out.points.clear();
        for (std::size_t i = 0; i < value.items.size() && problems_.size() <= Problems::most_listed;
             ++i) {
            Vec2 point;
            read_pair(value.items[i], {&place, {}, i}, point,
                      "a pair: the distance from the axis, and the height along it");
            out.points.push_back(detail::from_space<D>({point.x, point.y, 0}));
        }
    }

    template <class T> void read(const JsonValue& value, const Place& place, SharedList<T>& out) {
        if (!expect(value, place, Kind::list, "a list")) return;
        std::vector<T> items;
        items.reserve(value.size());
        JsonValue triple{.kind = Kind::list, .line = value.line};
        triple.items.resize(3, {.kind = Kind::number, .line = value.line});
        const std::size_t problems_before = problems_.size();
        // One mistake is apt to be in every item.
        for (std::size_t i = 0; i < value.size() && problems_.size() == problems_before; ++i) {
            const bool is_triple = i < value.triples.size();
            for (int axis = 0; axis < 3 && is_triple; ++axis)
                triple.items[axis].number = value.triples[i][axis];
            read(is_triple ? triple : value.items[i - value.triples.size()], {&place, {}, i},
                 items.emplace_back());
        }
        out = std::move(items);
    }

    template <class T> void read(const JsonValue& value, const Place& place, Defaulted<T>& out) {
        read(value, place, out.value);
    }

    template <int D> void read(const JsonValue& value, const Place& place, Vec<D>& out) {
        if (!expect_one_per_axis(value, place, D, "numbers")) return;
        for (std::size_t axis = 0; axis < D; ++axis) {
            read(value.items[axis], {&place, {}, axis}, out[static_cast<int>(axis)]);
        }
    }

    template <std::size_t D>
    void read(const JsonValue& value, const Place& place, std::array<bool, D>& out) {
        if (!expect_one_per_axis(value, place, D, "booleans")) return;
        for (std::size_t axis = 0; axis < D; ++axis) {
            read(value.items[axis], {&place, {}, axis}, out[axis]);
        }
    }

    template <class T>
    void read(const JsonValue& value, const Place& place, std::optional<T>& out) {
        read(value, place, out.emplace());
    }

    template <class T> void read(const JsonValue& value, const Place& place, std::vector<T>& out) {
        if (!expect(value, place, Kind::list, "a list")) return;
        out.clear();
        // A long list of wrong things must not take more memory than one of right things.
        for (std::size_t i = 0; i < value.items.size() && problems_.size() <= Problems::most_listed;
             ++i) {
            read(value.items[i], {&place, {}, i}, out.emplace_back());
        }
    }

    /// The other keys of an obstacle mean nothing without its type.
    template <int D> void read(const JsonValue& value, const Place& place, ObstacleDef<D>& out) {
        if (!expect(value, place, Kind::object, "an object")) return;
        if (!read_type(value, place, out.type)) return;
        Place typed = place;
        typed.noun = detail::name_of(out.type);
        if (out.type != ObstacleType::mesh && out.type != ObstacleType::lathe) {
            read_members(value, typed, out);
        } else if constexpr (D == 2) {
            note_flat_scene(value, typed);
        } else {
            out.type == ObstacleType::mesh ? read_mesh(value, typed, out)
                                           : read_members(value, typed, out);
        }
    }

    /// Any other type is an enumeration, or a struct with a list of keys.
    template <class T> void read(const JsonValue& value, const Place& place, T& out) {
        if constexpr (std::is_enum_v<T>) {
            out = static_cast<T>(read_choice(value, place, names_of(detail::Of<T>{})));
        } else if (expect(value, place, Kind::object, "an object")) {
            read_members(value, place, out);
        }
    }

    template <class T> void read_members(const JsonValue& value, const Place& place, T& out) {
        std::size_t members_read = 0;
        std::vector<std::string_view> missing;
        for_each_key(out, [&](std::string_view key, auto&& field, Need need) {
            if (const JsonValue* member = value.find(key)) {
                read(*member, {&place, key}, field);
                ++members_read;
            } else if (need == Need::required) {
                missing.push_back(key);
            }
        });
        if (members_read == value.items.size() && missing.empty()) return;
        std::vector<std::string_view> known;
        for_each_key(out, [&](std::string_view key, auto&&, Need) { known.push_back(key); });
        note_bad_keys(value, place, known, std::move(missing));
    }

    std::size_t read_choice(const JsonValue& value, const Place& place,
                            std::span<const std::string_view> names);
    bool read_type(const JsonValue& obstacle, const Place& place, ObstacleType& out);
    void read_spin_vector(const JsonValue& value, const Place& place, Vec3& out,
                          std::string_view wanted);
    void read_pair(const JsonValue& value, const Place& place, Vec2& out, std::string_view wanted);
    void read_quaternion(const JsonValue& value, const Place& place, Quaternion& out,
                         std::string_view wanted);
    void read_mesh(const JsonValue& value, const Place& place, ObstacleDef<3>& out);
    void read_mesh_file(const JsonValue& name, const Place& place, ObstacleDef<3>& out);
    void note_flat_scene(const JsonValue& obstacle, const Place& place);
    bool expect_list_of(const JsonValue& value, const Place& place, std::size_t size,
                        std::string_view wanted);
    bool expect(const JsonValue& value, const Place& place, Kind kind, std::string_view wanted);
    bool expect_one_per_axis(const JsonValue& value, const Place& place, std::size_t axes,
                             std::string_view items);
    void note_mismatch(const JsonValue& value, const Place& place, std::string_view wanted);
    void note_bad_keys(const JsonValue& object, const Place& place,
                       std::span<const std::string_view> known,
                       std::vector<std::string_view> missing);

    std::vector<Problem> problems_;
};

} // namespace carom::formats
