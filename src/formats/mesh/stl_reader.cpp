// STL only lists corners. Assimp, which could read it, takes 180 to 390 MB for a million
// triangles.
#include "formats/mesh/mesh_readers.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <bit>

namespace carom::formats {
namespace {

constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = 84;
/// A normal, three corners, and two spare bytes.
constexpr std::size_t stl_facet_bytes = 50;

std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t word = 0;
    for (int i = 3; i >= 0; --i) word = word << 8U | static_cast<unsigned char>(bytes[i]);
    return word;
}

/// In any letter case.
bool starts_with_word(std::string_view text, std::string_view word) {
    const auto is_same = [](char lower, char given) { return lower == (given | ('a' - 'A')); };
    return text.size() >= word.size() &&
           std::equal(word.begin(), word.end(), text.begin(), is_same);
}

void read_binary_stl(const MeshFile& file, MeshBuilder& mesh) {
    const std::string_view head = file.input.ahead();
    if (head.size() < stl_header_bytes) file.problems.give_up(no_line, "this is not an STL file");
    const std::uint32_t count = little_endian(head.substr(stl_title_bytes));
    if (const auto held = (file.size - stl_header_bytes) / stl_facet_bytes; held < count) {
        file.problems.give_up(no_line, fmt::format("the file is cut short, or is not STL: it "
                                                   "states {}, and holds {}",
                                                   counted(count, "triangle"), with_commas(held)));
    }
    mesh.check_room(0, count);
    file.input.skip(stl_header_bytes);
    std::string facet;
    for (std::uint32_t i = 0; i < count; ++i) {
        facet.clear();
        if (!file.input.take(stl_facet_bytes, facet)) mesh.refuse_triangle("is cut short");
        Triangle corners{};
        std::size_t at = 3 * sizeof(float);
        for (std::uint32_t& corner : corners) {
            Vec3 vertex;
            for (int axis = 0; axis < 3; ++axis, at += sizeof(float))
                vertex[axis] = std::bit_cast<float>(little_endian({&facet[at], sizeof(float)}));
            corner = mesh.share_vertex(vertex);
        }
        mesh.add_triangle(corners);
    }
}

void read_text_stl(const MeshFile& file, MeshBuilder& mesh) {
    LineReader lines(file.input, file.problems);
    Words words;
    std::vector<std::uint32_t> corners;
    while (lines.next()) {
        const std::string_view text = trimmed(lines.text());
        if (starts_with_word(text, "vertex")) {
            split_words(text, words);
            corners.push_back(mesh.share_vertex(vertex_in(words)));
        }
        if (!starts_with_word(text, "endloop") && corners.size() <= 3) continue;
        if (corners.size() != 3) mesh.refuse_triangle("must have 3 corners", lines.number());
        mesh.add_triangle({corners[0], corners[1], corners[2]}, lines.number());
        corners.clear();
    }
    if (!corners.empty()) mesh.refuse_triangle("is cut short", lines.number());
}

} // namespace

void read_stl(const MeshFile& file, MeshBuilder& mesh) {
    // Binary files often start with "solid" too. The last byte of their count is 0 or 1.
    const std::string_view head = file.input.ahead();
    const bool may_be_binary = head.size() >= stl_header_bytes &&
                               static_cast<unsigned char>(head[stl_header_bytes - 1]) <= 1;
    const bool is_text = !may_be_binary && starts_with_word(trimmed(head), "solid");
    is_text ? read_text_stl(file, mesh) : read_binary_stl(file, mesh);
}

} // namespace carom::formats
