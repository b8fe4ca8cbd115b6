// A struct is its fields and then `end_tag`. A field is a tag, a size and that many bytes. The size
// is one byte, or `long_size` and eight more. A list is its items, and an optional value a list of
// at most one. A field that is left out has its default, but in a ball the value that the ball
// before it has.
#include "snapshot/durable.hpp"

#include "snapshot/tags.hpp"

namespace carom::detail {
namespace {

constexpr std::uint8_t long_size = 255;

template <class T> constexpr bool is_list = false;
template <class T> constexpr bool is_list<std::vector<T>> = true;
template <class T> constexpr bool is_list<SharedList<T>> = true;
template <class T> constexpr bool is_optional = false;
template <class T> constexpr bool is_optional<std::optional<T>> = true;
/// Whether its size always fits one byte.
template <class T> constexpr bool is_short = !Listed<T> && !is_list<T>;
template <class T> constexpr bool is_short<std::optional<T>> = is_short<T>;

/// By its bits, which tell the zeros apart. It may say no where it would take long to tell.
template <class T> bool is_same_value(const T& a, const T& b) {
    if constexpr (is_optional<T>) {
        return a && b ? is_same_value(*a, *b) : !a && !b;
    } else if constexpr (is_list<T>) {
        return a.empty() && b.empty();
    } else if constexpr (std::is_same_v<T, Slots>) {
        return a.generations.empty() && b.generations.empty();
    } else if constexpr (std::is_same_v<T, JointId>) {
        return a == b;
    } else if constexpr (Listed<T>) {
        return false;
    } else {
        // NOLINTNEXTLINE(bugprone-*-memory-*): these types have no padding.
        return std::memcmp(&a, &b, sizeof a) == 0;
    }
}

/// These two go round the bytes of a field.
std::size_t begin_field(Archive<false>& io, std::uint8_t tag, bool fits_a_byte) {
    auto tag_and_size = static_cast<std::uint16_t>(tag | unsigned{long_size} << 8U);
    std::uint64_t size = 0;
    io(tag_and_size);
    if (!fits_a_byte) io(size);
    return io.size();
}
void end_field(Archive<false>& io, std::size_t start, bool fits_a_byte) {
    const std::size_t width = fits_a_byte ? 1 : sizeof(std::uint64_t);
    io.amend(start - width, io.size() - start, width);
}

void end_struct(Archive<false>& io) {
    std::uint8_t tag = end_tag;
    io(tag);
}

template <class T> void write_value(Archive<false>& io, const T& value);

template <class T>
void write_field(Archive<false>& io, std::uint8_t tag, const T& value, const T& implied) {
    if (is_same_value(value, implied)) return;
    const std::size_t start = begin_field(io, tag, is_short<T>);
    write_value(io, value);
    end_field(io, start, is_short<T>);
}

template <class T> void write_fields(Archive<false>& io, const T& value, const T& implied) {
    visit_fields(Of<T>{}, [&](const auto& field, auto member) {
        write_field(io, field.tag, value.*member, implied.*member);
    });
}

template <class T> void write_value(Archive<false>& io, const T& value) {
    if constexpr (is_optional<T>) {
        if (value) write_value(io, *value);
    } else if constexpr (is_list<T>) {
        for (const auto& item : value) write_value(io, item);
    } else if constexpr (Listed<T>) {
        write_fields(io, value, T{});
        end_struct(io);
    } else {
        io(const_cast<T&>(value));
    }
}

template <int D> void write_balls(Archive<false>& io, const Engine<D>& engine) {
    const std::size_t start = begin_field(io, balls_tag, false);
    BallDef<D> before;
    for (Index slot = 0; slot < engine.size(); ++slot) {
        if (!engine.journal().balls.is_used(slot)) continue;
        const BallDef<D> ball = engine.ball(slot);
        write_fields(io, ball, before);
        end_struct(io);
        before = ball;
    }
    end_field(io, start, false);
}

/// The fields of one struct, in the order of the file.
class FieldReader {
public:
    explicit FieldReader(Archive<true>& io) : io_(io) {}

    /// Returns false at the struct's end.
    bool next() {
        if (tag_ != end_tag && tag_ < first_skippable_tag) {
            throw Error("the snapshot has a field with the unknown tag " + std::to_string(tag_) +
                        ", so it is damaged or needs a newer carom");
        }
        io_.require(tag_ != end_tag || bytes_.is_used_up(), "the size of a field");
        io_(tag_);
        if (tag_ == end_tag) return false;
        std::uint8_t size = 0;
        io_(size);
        bytes_ = Archive<true>(io_.take(size == long_size ? io_.count(0) : size));
        return true;
    }

    /// The bytes of the present field, if it has this tag. The caller must read them all.
    Archive<true>* claim(std::uint8_t tag) {
        if (tag != tag_) return nullptr;
        tag_ = end_tag;
        return &bytes_;
    }

private:
    Archive<true>& io_;
    Archive<true> bytes_;
    std::uint8_t tag_ = end_tag; ///< Until it is claimed.
};

template <class T> constexpr bool follows_on = false;
template <int D> constexpr bool follows_on<BallDef<D>> = true;

template <class T> void read_value(Archive<true>& io, T& value);

template <class T> void read_field(FieldReader& reader, std::uint8_t tag, T& value) {
    if (Archive<true>* bytes = reader.claim(tag)) read_value(*bytes, value);
}

template <class T> void read_value(Archive<true>& io, T& value) {
    if constexpr (is_optional<T>) {
        value.reset();
        if (!io.is_used_up()) read_value(io, value.emplace());
    } else if constexpr (is_list<T>) {
        for (typename T::value_type item{}; !io.is_used_up();) {
            if (!follows_on<decltype(item)>) item = typename T::value_type{};
            read_value(io, item);
            value.push_back(item);
        }
    } else if constexpr (Listed<T>) {
        for (FieldReader reader(io); reader.next();) {
            visit_fields(Of<T>{}, [&](const auto& field, auto member) {
                read_field(reader, field.tag, value.*member);
            });
        }
    } else {
        io(value);
    }
}

/// A level may place one mesh many times.
template <int D> void share_equal_meshes(std::vector<TurnedObstacle<D>>& obstacles) {
    std::vector<const ObstacleDef<D>*> distinct;
    for (ObstacleDef<D>& mesh : obstacles) {
        if (mesh.type != ObstacleType::mesh) continue;
        const auto same =
            std::find_if(distinct.begin(), distinct.end(), [&](const ObstacleDef<D>* known) {
                return known->vertices == mesh.vertices && known->triangles == mesh.triangles;
            });
        if (same == distinct.end()) {
            distinct.push_back(&mesh);
            continue;
        }
        mesh.vertices = (*same)->vertices;
        mesh.triangles = (*same)->triangles;
    }
}

} // namespace

template <int D> void write_durable(Archive<false>& io, const WorldImpl<D>& world) {
    write_fields(io, describe(world), Description<D>{});
    write_balls(io, world.engine);
    end_struct(io);
}

template <int D> Description<D> read_durable(std::span<const std::uint8_t> bytes) {
    Archive<true> io(bytes);
    Description<D> description;
    read_value(io, description);
    io.require(io.is_used_up(), "its length");
    share_equal_meshes(description.obstacles);
    return description;
}

template void write_durable(Archive<false>&, const WorldImpl<2>&);
template void write_durable(Archive<false>&, const WorldImpl<3>&);
template Description<2> read_durable(std::span<const std::uint8_t>);
template Description<3> read_durable(std::span<const std::uint8_t>);

} // namespace carom::detail
