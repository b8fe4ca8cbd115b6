#pragma once

#include "formats/load_scene.hpp"

namespace carom::test {

template <int D> formats::Scene<D> load(const std::string& path) {
    return std::get<formats::Scene<D>>(formats::load_scene(path));
}

} // namespace carom::test
