// The snapshots of `World::save`, with what only a scene has in their attachment.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/live_scene.hpp"

#include <iosfwd>

namespace carom::formats {

/// By the first bytes of a file.
bool is_snapshot(std::string_view head);

Draft read_snapshot(const Reading& reading);

/// `checkpoint` comes back as `Scene::checkpoint`.
template <int D>
void write_snapshot(std::ostream& out, const LiveScene<D>& scene, Warnings& warnings,
                    std::span<const std::uint8_t> checkpoint = {});

} // namespace carom::formats
