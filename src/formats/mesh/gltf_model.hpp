// A glTF file as TinyGLTF reads it.
#pragma once

#include "formats/mesh/mesh_readers.hpp"

#include <tiny_gltf.h>

namespace carom::formats {

/// With its buffers, and without its images. Its indices and offsets have not been checked.
tinygltf::Model load_gltf(const MeshFile& file);

/// The item that an index of the file names. `what` is such as "node".
template <class T>
const T& gltf_item(const std::vector<T>& items, int index, std::string_view what,
                   const Problems& problems) {
    if (index >= 0 && index < std::ssize(items)) return items[index];
    problems.give_up(no_line, "there is no " + std::string(what) + " " + std::to_string(index));
}

/// The numbers of an accessor, `width` for each of its items.
std::vector<double> gltf_numbers(const tinygltf::Model& model, int accessor, std::size_t width,
                                 const Problems& problems);

} // namespace carom::formats
