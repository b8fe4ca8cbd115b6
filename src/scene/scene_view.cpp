#include "scene/scene_view.hpp"

#include "geometry/bounds.hpp"
#include "scene/ball_fields.hpp"
#include "scene/scene_check.hpp"

#include <algorithm>

namespace carom::formats {

template <int D>
SceneView<D>::SceneView(const LiveScene<D>& scene, Positions positions)
    : settings(scene.settings_now()), ball_count(scene.world().ball_count()),
      ball([&scene, positions, ids = scene.world().balls()](std::size_t index) {
          BallObject<D> object{scene.world().ball(ids[index]), scene.label(ids[index])};
          if (positions == Positions::unwrapped)
              object.ball.position = scene.world().unwrapped_position(ids[index]);
          return object;
      }) {
    // A crushed pile or an edit can leave an overlap that a reader would otherwise refuse.
    settings.allow_overlap = scene.world().max_overlap() > deepest_touch;
}

template <int D> std::set<std::string_view> SceneView<D>::fields_in_use() const {
    BallObject<D> usual;
    std::vector<const void*> usual_fields; // Each has the type of the field at its place.
    for_each_field(usual, [&](std::string_view, auto& field) { usual_fields.push_back(&field); });
    std::set<std::string_view> used;
    for (std::size_t index = 0; index < ball_count; ++index) {
        BallObject<D> object = ball(index);
        const void** usual_field = usual_fields.data();
        for_each_field(object, [&]<class T>(std::string_view name, T& field) {
            if (*usual_field != nullptr && field != *static_cast<const T*>(*usual_field)) {
                used.insert(name);
                *usual_field = nullptr;
            }
            ++usual_field;
        });
    }
    const auto is_used = [&](std::string_view name) { return used.contains(name); };
    if (std::any_of(orientation_fields.begin(), orientation_fields.end(), is_used))
        used.insert(orientation_fields.begin(), orientation_fields.end());
    return used;
}

template <int D> Box<D> SceneView<D>::box_or_bounds() const {
    if (settings.world.box) return *settings.world.box;
    detail::Bounds<D> all = detail::bounds_of(Vec<D>{}, 1);
    for (std::size_t index = 0; index < ball_count; ++index) {
        const BallDef<D> next = ball(index).ball;
        const detail::Bounds<D> own = detail::bounds_of(next.position, 3 * next.radius);
        if (index == 0) all = own;
        all.include(own);
    }
    return {all.min, all.max};
}

template struct SceneView<2>;
template struct SceneView<3>;

} // namespace carom::formats
