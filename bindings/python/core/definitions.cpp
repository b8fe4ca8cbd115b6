#include "definitions.hpp"

#include "formats/json/json_decoder.hpp"
#include "scene/color_text.hpp"
#include "text/errors.hpp"

namespace carom::python {
namespace {

using formats::BallObject;
using formats::JsonValue;
using formats::Need;

bool is_flag(py::handle value) {
    return PyBool_Check(value.ptr()) ||
           std::string_view(Py_TYPE(value.ptr())->tp_name).starts_with("numpy.bool");
}

/// Of what is no list, such as an array of no dimensions, -1.
Py_ssize_t length_of(py::handle value) {
    if (PySequence_Check(value.ptr()) == 0) return -1;
    const Py_ssize_t length = PySequence_Size(value.ptr());
    if (length < 0) PyErr_Clear();
    return length;
}

/// `depth_left` ends a list that holds itself.
void fill(JsonValue& json, std::string_view key, py::handle value, int depth_left = 4) {
    if (PyDict_Check(value.ptr()) && depth_left > 0) {
        json.kind = JsonValue::Kind::object;
        for (const auto& [name, item] : py::dict(value.attr("copy")())) {
            if (item.is_none()) continue;
            JsonValue& member = json.items.emplace_back(JsonValue{.key = py::str(name)});
            fill(member, key, item, depth_left - 1);
        }
    } else if (PyUnicode_Check(value.ptr())) {
        json.kind = JsonValue::Kind::text;
        json.text = py::reinterpret_borrow<py::str>(value);
    } else if (formats::is_list_of_mesh(key) && PyObject_CheckBuffer(value.ptr()) != 0) {
        json.kind = JsonValue::Kind::list;
        json.triples.resize(py::len(value));
        const Column column(value, json.triples.size(), 3);
        for (std::size_t row = 0; row < json.triples.size(); ++row)
            json.triples[row] = column.vector<3>(row);
    } else if (const Py_ssize_t length = length_of(value); length >= 0 && depth_left > 0) {
        json.kind = JsonValue::Kind::list;
        json.items.resize(length);
        const auto items = py::reinterpret_borrow<py::sequence>(value);
        for (Py_ssize_t i = 0; i < length; ++i)
            fill(json.items[i], key, py::object(items[i]), depth_left - 1);
    } else {
        json.kind = is_flag(value) ? JsonValue::Kind::boolean : JsonValue::Kind::number;
        json.number = PyFloat_AsDouble(value.ptr());
        if (PyErr_Occurred() != nullptr) refuse(key, "made of numbers or text", value);
    }
}

/// What the decoder sees of `target`: its keys, none of them required unless it is to be whole.
template <class T> struct Patch {
    T& target;
    bool is_whole = false;
};

template <class T> void for_each_key(Patch<T>& patch, auto&& key) {
    formats::for_each_key(patch.target, [&](std::string_view name, auto&& field, Need need) {
        key(name, field, patch.is_whole ? need : Need::optional);
    });
}

/// Gives each key that is `None` its default, and drops it, since the decoder takes no null.
template <class T> void unset_nulls(JsonValue& given, T& target) {
    formats::for_each_key(target, [&](std::string_view name, auto&& field, Need need) {
        const JsonValue* member = given.find(name);
        if (!member || member->kind != JsonValue::Kind::null || need == Need::required) return;
        if constexpr (requires { field.usual; }) {
            field.value = field.usual;
        } else if constexpr (requires { field = {}; }) {
            field = {};
        }
        given.items.erase(given.items.begin() + (member - given.items.data()));
    });
}

void throw_if_any(const std::vector<formats::Problem>& problems) {
    if (problems.empty()) return;
    std::vector<std::string> causes;
    causes.reserve(problems.size());
    for (const formats::Problem& problem : problems) causes.push_back(problem.cause);
    throw formats::InputError(std::move(causes));
}

/// `user` has 64 bits, which the numbers of JSON can't hold.
template <class T>
void decode(const py::dict& keys, bool is_whole, T& target, std::uint64_t* user) {
    JsonValue given{.kind = JsonValue::Kind::object};
    given.items.reserve(keys.size());
    bool has_nulls = false;
    for (const auto& [key, value] : keys) {
        const auto name = key.template cast<std::string_view>();
        if (user != nullptr && name == "user") {
            *user = value.is_none() ? 0 : whole_from(name, value);
            continue;
        }
        if constexpr (requires { target.anchor; }) {
            if (name == "a") target.a = id_from<BallId>(name, value);
            if (name == "b") target.b = value.is_none() ? BallId{} : id_from<BallId>(name, value);
            if (name == "a" || name == "b") continue;
        }
        JsonValue& member = given.items.emplace_back();
        member.key = name;
        if (!value.is_none()) fill(member, name, value);
        has_nulls = has_nulls || value.is_none();
    }
    formats::JsonDecoder decoder;
    decoder.dimensions_cause = "the world is";
    if constexpr (requires { target.type; }) {
        // The type decides which keys there are.
        if (const JsonValue* type = given.find("type"))
            throw_if_any(decoder.decode(*type, target.type, "type"));
    }
    if (has_nulls) unset_nulls(given, target);
    Patch<T> patch{target, is_whole};
    throw_if_any(decoder.decode(given, patch));
}

template <class T>
concept HasKeys = requires(T thing) {
    formats::for_each_key(thing, nullptr);
};

template <class Field> py::object object_of(const Field& field) {
    if constexpr (std::is_same_v<Field, std::string>) {
        return field.empty() ? py::object(py::none()) : py::object(text_of(field));
    } else if constexpr (std::is_same_v<Field, formats::Color>) {
        return text_of(formats::color_text(field));
    } else if constexpr (std::is_enum_v<Field>) {
        return py::reinterpret_borrow<py::object>(interned(detail::name_of(field)));
    } else if constexpr (std::is_same_v<Field, BallId>) {
        return field == BallId{} ? py::object(py::none()) : py::object(py::int_(handle_of(field)));
    } else if constexpr (std::is_same_v<Field, Vec2>) {
        return py::make_tuple(field.x, field.y);
    } else if constexpr (std::is_same_v<Field, Vec3>) {
        return py::make_tuple(field.x, field.y, field.z);
    } else if constexpr (std::is_same_v<Field, Quaternion>) {
        return py::make_tuple(field.x, field.y, field.z, field.w);
    } else if constexpr (requires { field.pairs(); }) {
        return object_of(field.pairs());
    } else if constexpr (requires(Field list) { list.edit(); }) {
        return rows_of(field, [](const auto& item) { return item; });
    } else if constexpr (std::is_arithmetic_v<Field>) {
        return py::cast(field);
    } else if constexpr (requires { field.has_value(); }) {
        return field ? object_of(*field) : py::object(py::none());
    } else if constexpr (requires { field.begin(); }) {
        py::list items;
        for (const auto& item : field) items.append(object_of(item));
        return items;
    } else if constexpr (HasKeys<Field>) {
        py::dict keys;
        Field copy = field;
        formats::for_each_key(copy, [&](std::string_view key, const auto& inner, Need) {
            keys[interned(key)] = object_of(inner);
        });
        return keys;
    } else {
        return object_of(field.value);
    }
}

/// Copying a dict that has the keys, all `None`, is much faster than growing an empty one.
py::dict dict_like(PyObject*& model, auto& thing, std::uint64_t user) {
    auto keys =
        py::reinterpret_steal<py::object>(model != nullptr ? PyDict_Copy(model) : PyDict_New());
    if (!keys) throw py::error_already_set();
    const auto set = [&](std::string_view key, const py::object& value) {
        if (model != nullptr && value.is_none()) return;
        if (PyDict_SetItem(keys.ptr(), interned(key).ptr(), value.ptr()) != 0)
            throw py::error_already_set();
    };
    formats::for_each_key(
        thing, [&](std::string_view key, const auto& field, Need) { set(key, object_of(field)); });
    set("user", py::int_(user));
    if (model == nullptr) model = keys.attr("fromkeys")(keys).release().ptr();
    return keys;
}

} // namespace

template <int D> void apply(const py::dict& keys, bool is_whole, BallObject<D>& ball) {
    decode(keys, is_whole, ball, &ball.ball.user);
}
template <int D> void apply(const py::dict& keys, bool is_whole, ObstacleDef<D>& obstacle) {
    decode(keys, is_whole, obstacle, &obstacle.user);
}
template <int D> void apply(const py::dict& keys, bool is_whole, Motion<D>& motion) {
    decode(keys, is_whole, motion, nullptr);
}
template <int D> void apply(const py::dict& keys, JointDef<D>& joint) {
    decode(keys, false, joint, &joint.user);
}

template <class T> T setting_from(std::string_view key, py::handle value) {
    JsonValue given;
    fill(given, key, value);
    formats::JsonDecoder decoder;
    decoder.dimensions_cause = "the world is";
    T setting{};
    throw_if_any(decoder.decode(given, setting, key));
    return setting;
}

template <int D> py::dict dict_of(BallObject<D> ball) {
    static PyObject* model = nullptr;
    return dict_like(model, ball, ball.ball.user);
}
template <int D> py::dict dict_of(ObstacleDef<D> obstacle) {
    static std::array<PyObject*, detail::obstacle_type_names.size()> models{};
    return dict_like(models.at(static_cast<std::size_t>(obstacle.type)), obstacle, obstacle.user);
}
template <int D> py::dict dict_of(JointDef<D> joint) {
    static PyObject* model = nullptr;
    return dict_like(model, joint, joint.user);
}
template <int D> py::object setting_of(formats::SceneSettings<D> settings, std::string_view key) {
    formats::SceneObject<D> scene{.settings = std::move(settings)};
    py::object setting = py::none();
    formats::for_each_key(scene, [&]<class Field>(std::string_view name, const Field& field, Need) {
        if constexpr (!std::is_same_v<Field, formats::BallList>) {
            if (name == key) setting = object_of(field);
        }
    });
    return setting;
}

template void apply(const py::dict&, bool, BallObject<2>&);
template void apply(const py::dict&, bool, BallObject<3>&);
template void apply(const py::dict&, bool, ObstacleDef2&);
template void apply(const py::dict&, bool, ObstacleDef3&);
template void apply(const py::dict&, bool, Motion2&);
template void apply(const py::dict&, bool, Motion3&);
template py::dict dict_of(BallObject<2>);
template py::dict dict_of(BallObject<3>);
template py::dict dict_of(ObstacleDef2);
template py::dict dict_of(ObstacleDef3);
template void apply(const py::dict&, JointDef2&);
template void apply(const py::dict&, JointDef3&);
template std::vector<Attractor2> setting_from(std::string_view, py::handle);
template std::vector<Attractor3> setting_from(std::string_view, py::handle);
template std::vector<formats::SourceObject<2>> setting_from(std::string_view, py::handle);
template std::vector<formats::SourceObject<3>> setting_from(std::string_view, py::handle);
template Well setting_from(std::string_view, py::handle);
template Thermostat setting_from(std::string_view, py::handle);
template py::dict dict_of(JointDef2);
template py::dict dict_of(JointDef3);
template py::object setting_of(formats::SceneSettings<2>, std::string_view);
template py::object setting_of(formats::SceneSettings<3>, std::string_view);

} // namespace carom::python
