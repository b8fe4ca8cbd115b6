// Definitions as dicts. They have the keys of a scene file, and are read by its
// decoder, so the messages are the same too.
#pragma once

#include "scene/scene_keys.hpp"
#include "values.hpp"

namespace carom::python {

/// `None` unsets a key. With `is_whole`, keys that a scene requires must be there.
template <int D> void apply(const py::dict& keys, bool is_whole, formats::BallObject<D>& ball);
template <int D> void apply(const py::dict& keys, bool is_whole, ObstacleDef<D>& obstacle);
template <int D> void apply(const py::dict& keys, bool is_whole, Motion<D>& motion);
/// Its ends are handles, and it needs no key.
template <int D> void apply(const py::dict& keys, JointDef<D>& joint);
/// The value of a key of the scene, such as its `attractors`.
template <class T> T setting_from(std::string_view key, py::handle value);

template <int D> py::dict dict_of(formats::BallObject<D> ball);
template <int D> py::dict dict_of(ObstacleDef<D> obstacle);
template <int D> py::dict dict_of(JointDef<D> joint);
/// The value of a key of the scene, as dicts, lists, tuples and numbers.
template <int D> py::object setting_of(formats::SceneSettings<D> settings, std::string_view key);

} // namespace carom::python
