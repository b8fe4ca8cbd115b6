#include "formats/mesh/cut_face.hpp"
#include "formats/mesh/mesh_readers.hpp"
#include "text/limits.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <deque>
#include <istream>

namespace carom::formats {
namespace {

/// The file as tinyobjloader is to see it, without comments and with continued lines joined. The
/// coordinates are taken here as they pass, because it reads `nan` as 0 and misses the last bit.
class ObjLines : public std::streambuf {
public:
    ObjLines(const MeshFile& file, MeshBuilder& mesh)
        : lines_(file.input, file.problems), problems_(&file.problems), mesh_(&mesh) {}

    std::deque<Line> face_lines;

private:
    int_type underflow() override {
        if (!read_statement()) return traits_type::eof();
        split_words(text_, words_);
        if (words_[0] == "v") {
            mesh_->add_vertex(vertex_in(words_));
            text_ = "v 0";
        } else {
            std::for_each(words_.begin() + 1, words_.end(), [&](auto word) { check_corner(word); });
            face_lines.push_back(lines_.number());
        }
        text_ += '\n';
        setg(text_.data(), text_.data(), text_.data() + text_.size());
        return traits_type::to_int_type(text_[0]);
    }

    /// The library would take 1.5, or a number that overflows, for some other index.
    void check_corner(std::string_view corner) const {
        constexpr std::size_t longest_index = 9;
        const std::string_view index = corner.substr(0, corner.find('/'));
        if (index.size() <= longest_index &&
            std::all_of(index.begin() + (index.starts_with('-') ? 1 : 0), index.end(), is_digit))
            return;
        problems_->give_up(lines_.number(), fmt::format("face {} has the bad index {}",
                                                        face_lines.size(), in_quotes(index)));
    }

    /// The next vertex or face. Materials, textures and the like are of no use.
    bool read_statement() {
        text_.clear();
        while (lines_.next()) {
            text_ += trimmed(lines_.text().substr(0, lines_.text().find('#')));
            if (text_.size() > limit::line_bytes)
                problems_->give_up(lines_.number(), "the continued line is too long");
            if (text_.ends_with('\\')) {
                text_.back() = ' ';
            } else if (text_.size() > 2 && is_blank(text_[1]) &&
                       (text_[0] == 'v' || text_[0] == 'f')) {
                text_[1] = ' ';
                return true;
            } else {
                text_.clear();
            }
        }
        return false;
    }

    LineReader lines_;
    const Problems* problems_;
    MeshBuilder* mesh_;
    std::string text_;
    Words words_;
};

/// They wait for the end of the file, since a face may come before its vertices.
struct ObjFaces {
    struct Face {
        int corners = 0;
        int vertices_before = 0;
    };
    std::deque<Face> faces;
    std::deque<int> indices; ///< From 1, or if negative back from the face.
    int vertices = 0;
};

ObjFaces read_faces(ObjLines& lines) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* found, auto...) { ++static_cast<ObjFaces*>(found)->vertices; };
    callbacks.index_cb = [](void* found, tinyobj::index_t* corners, int count) {
        ObjFaces& all = *static_cast<ObjFaces*>(found);
        all.faces.push_back({count, all.vertices});
        for (int i = 0; i < count; ++i) all.indices.push_back(corners[i].vertex_index);
    };
    ObjFaces found;
    std::istream in(&lines);
    in.exceptions(std::ios::badbit);
    tinyobj::LoadObjWithCallback(in, callbacks, &found);
    return found;
}

} // namespace

void read_obj(const MeshFile& file, MeshBuilder& mesh) {
    ObjLines lines(file, mesh);
    const ObjFaces found = read_faces(lines);
    auto index = found.indices.begin();
    auto line = lines.face_lines.begin();
    std::vector<std::uint32_t> corners;
    for (const auto [count, vertices_before] : found.faces) {
        if (count < 3 || count > static_cast<int>(limit::face_corners)) {
            mesh.refuse_triangle(fmt::format("is of a face with {}, which must have 3 to {}",
                                             counted(count, "corner"),
                                             with_commas(limit::face_corners)),
                                 *line);
        }
        corners.clear();
        for (; std::ssize(corners) < count; ++index) {
            const int corner = *index < 0 ? vertices_before + *index : *index - 1;
            if (corner < 0 || corner >= found.vertices) {
                mesh.refuse_triangle(
                    fmt::format("has the index {}, but the file has {} vertices, counted from 1",
                                *index, with_commas(found.vertices)),
                    *line);
            }
            corners.push_back(corner);
        }
        if (count == 3) {
            mesh.add_triangle({corners[0], corners[1], corners[2]}, *line);
        } else {
            for (const Triangle& part : cut_face(corners, mesh.vertices()))
                mesh.add_triangle(part, *line);
        }
        ++line;
    }
}

} // namespace carom::formats
