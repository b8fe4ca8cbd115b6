// OBJ, STL and glTF files, and scenes that name them.
#include "core/vector_math.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "support/file_text.hpp"
#include "support/temporary_folder.hpp"

#include <limits>

namespace carom::formats {
namespace {

using Corners = std::vector<Vec3>;

ObstacleDef3 mesh_in(const std::string& name, const std::string& text) {
    std::stringbuf bytes(text);
    return read_mesh(name, bytes, text.size());
}

Corners corners_of(const ObstacleDef3& mesh) {
    Corners corners;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) corners.push_back(mesh.vertices[corner]);
    }
    return corners;
}

std::string refusal_by(const auto& read) {
    try {
        read();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

std::string refusal_of_mesh(const std::string& name, const std::string& text) {
    return refusal_by([&] { mesh_in(name, text); });
}

template <class T> std::string bytes_of(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

std::string with(std::string text, const std::string& old, const std::string& fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

std::string three_vertices() { return "v 0 0 0\nv 0.3 0 0\nv 0 1 0\n"; }

TEST(Obj, ReadsTheSameHoweverItIsSpelt) {
    for (const std::string& text : {
             three_vertices() + "f 1 2 3",
             "f 1 2 3\n" + three_vertices(),
             "v 9 9 9\n" + three_vertices() + "f -3 -2 -1\nv nan 9 9\nl 1 2\n",
             "mtllib gone.mtl\no a\n" + three_vertices() + "vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1\n",
             std::string("\xef\xbb\xbfv 0 0 0 1 0 0\r\n\tv\t+3e-1 0 0 # red\r\nv 0 1 0\r\nf 1 "
                         "\\\r\n2 3 # a\r\n"),
             utf_16(u"v 0 0 0\nv 0,3 0 0\nv 0 1 0\nf 1 2 3\n"),
         }) {
        const ObstacleDef3 mesh = mesh_in("a.OBJ", text);
        EXPECT_EQ(corners_of(mesh), (Corners{{0, 0, 0}, {0.3, 0, 0}, {0, 1, 0}})) << text;
        EXPECT_EQ(mesh.vertices.size(), 3U) << text;
    }
}

// A square of 4 by 4 without a notch of 2 by 3, and an arrowhead of area 4.
TEST(Obj, CoversAConcaveFaceExactlyFromWhicheverCornerItStarts) {
    const std::vector<std::string> notched{"0 0", "2 0", "4 0", "4 4", "3 4",
                                           "3 1", "1 1", "1 4", "0 4"};
    const std::vector<std::string> arrowhead{"0 0", "2 1", "4 0", "2 3"};
    for (const auto& [points, area] : {std::pair(notched, 10), std::pair(arrowhead, 4)}) {
        for (std::size_t first = 0; first < points.size(); ++first) {
            std::string text;
            for (const std::string& point : points) text += "v 7 " + point + "\n";
            text += "f";
            for (std::size_t i = 0; i < points.size(); ++i)
                text += " " + std::to_string((first + i) % points.size() + 1);
            const Corners corners = corners_of(mesh_in("a.obj", text));
            double covered = 0;
            for (std::size_t i = 0; i < corners.size(); i += 3) {
                const double own =
                    detail::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).x / 2;
                EXPECT_GE(own, 0) << text;
                covered += own;
            }
            EXPECT_EQ(covered, area) << text;
        }
    }
}

TEST(Obj, NamesTheTriangleThatIsWrong) {
    const std::string good = three_vertices() + "f 1 2 3\n";
    for (const std::string face : {"f 1 2 4", "f 1 2 0", "f 1 2 -4"}) {
        EXPECT_THAT(refusal_of_mesh("a.obj", good + face),
                    testing::StartsWith("a.obj: line 5: triangle 1 has "));
    }
    for (std::string vertex : {"v 1 nan 1", "v 1 1e999 1", "v 1 -1.#IND 1", "v 1 1"}) {
        EXPECT_THAT(refusal_of_mesh("a.obj", good + vertex.append("\nf 1 2 4")),
                    HasSubstr("line 6: triangle 1 has a corner that is not three finite numbers"));
    }
    EXPECT_THAT(refusal_of_mesh("a.obj", good + "f 1 2 4294967297"),
                HasSubstr("line 5: face 1 has the bad index"));
    EXPECT_THAT(refusal_of_mesh("a.obj", good + "f 1 2"), HasSubstr("a face with 2 corners"));
    EXPECT_EQ(refusal_of_mesh("a.obj", three_vertices()), "a.obj: the file has no faces");
}

std::string binary_stl(float last_z) {
    const std::string spare(2, '\0');
    return std::string("solid, though binary").append(60, ' ') + bytes_of<std::uint32_t>({2}) +
           bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + spare +
           bytes_of<float>({0, 0, 1, -0.0F, 1, 0, 1, 0, 0, 1, 1, last_z}) + spare;
}

std::string text_stl() {
    return "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
           "endloop\nendfacet\nendsolid a\nSOLID\r\n FACET NORMAL nan nan nan\r\n OUTER LOOP\r\n"
           " VERTEX 0 1 0\r\n VERTEX 1.0E+00 0 0\r\n VERTEX 1 1 0.5\r\n ENDLOOP\r\n ENDFACET\r\n";
}

TEST(Stl, SharesEqualCornersAsTextAndAsBinary) {
    for (const std::string& text : {text_stl(), binary_stl(0.5)}) {
        const ObstacleDef3 mesh = mesh_in("a.stl", text);
        EXPECT_THAT(mesh.vertices,
                    ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{1, 1, 0.5}));
        EXPECT_THAT(mesh.triangles, ElementsAre(Triangle{0, 1, 2}, Triangle{2, 1, 3}));
    }
}

TEST(Stl, IsRefusedWithANanOrWhenCutShort) {
    EXPECT_THAT(refusal_of_mesh("a.stl", binary_stl(std::numeric_limits<float>::quiet_NaN())),
                HasSubstr("a.stl: triangle 1 has a corner that is not"));
    EXPECT_THAT(refusal_of_mesh("a.stl", with(text_stl(), "0.5", "nan")),
                HasSubstr("line 16: triangle 1 has a corner that is not"));
    EXPECT_THAT(refusal_of_mesh("a.stl", binary_stl(0).substr(0, 150)),
                HasSubstr("it states 2 triangles, and holds 1"));
    EXPECT_THAT(refusal_of_mesh("a.stl", text_stl().substr(0, text_stl().find("ENDLOOP"))),
                HasSubstr("triangle 1 is cut short"));
}

/// The corners of a unit square, each with a fourth number to skip, and four indices.
std::string gltf_buffer(std::uint16_t third_index = 2) {
    return bytes_of<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9}) +
           bytes_of<std::uint16_t>({0, 1, third_index, 3});
}

std::string gltf(const std::string& nodes = R"({"mesh": 0})") {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1},
                                   {"attributes": {"POSITION": 0}, "mode": 1}]}],
        "images": [{"uri": "gone.png"}], "buffers": [{"byteLength": 72}],
        "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
                        {"buffer": 0, "byteOffset": 64, "byteLength": 8}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}]})";
}

std::string glb(std::string json, const std::string& buffer = gltf_buffer()) {
    json.append((4 - json.size() % 4) % 4, ' ');
    const auto size = [](std::size_t bytes) {
        return bytes_of(std::vector{static_cast<std::uint32_t>(bytes)});
    };
    return "glTF" + size(2) + size(28 + json.size() + buffer.size()) + size(json.size()) + "JSON" +
           json + size(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

TEST(Gltf, PlacesEachMeshByItsNodesAndKeepsTheFrontOfAMirroredOne) {
    const std::string nodes = R"({"translation": [10, 0, 0], "children": [1, 2]},
        {"mesh": 0, "rotation": [0, 0, 0.7071, 0.7071], "scale": [2, 3, 1]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
        {"mesh": 0, "name": "in no scene"})";
    const Corners corners = corners_of(mesh_in("a.glb", glb(gltf(nodes))));
    const Corners expected{{10, 0, 0}, {10, 2, 0}, {7, 0, 0}, {10, 0, 5}, {10, 1, 5}, {9, 0, 5}};
    ASSERT_EQ(corners.size(), expected.size());
    for (std::size_t i = 0; i < corners.size(); ++i)
        EXPECT_LT(detail::length(corners[i] - expected[i]), 1e-14) << i;
}

TEST(Gltf, ReadsStripsAndFans) {
    const auto triangles_in = [](const std::string& mode) {
        return mesh_in("a.glb", glb(with(gltf(), R"("indices": 1)", R"("mode": )" + mode)))
            .triangles;
    };
    EXPECT_THAT(triangles_in("5"), ElementsAre(Triangle{0, 1, 2}, Triangle{1, 3, 2}));
    EXPECT_THAT(triangles_in("6"), ElementsAre(Triangle{1, 2, 0}, Triangle{2, 3, 0}));
}

TEST(Gltf, ReadsSparseAndQuantizedPositions) {
    const std::string sparse = with(gltf(), R"("VEC3")", R"("VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0, "byteOffset": 48}})");
    EXPECT_EQ(mesh_in("a.glb", glb(sparse)).vertices[0], Vec3(1, 1, 0));
    const std::string shorts = bytes_of<std::int16_t>({32767, -32768, 0}) + gltf_buffer().substr(6);
    const std::string quantized = with(gltf(), "5126", R"(5122, "normalized": true)");
    EXPECT_EQ(mesh_in("a.glb", glb(quantized, shorts)).vertices[0], Vec3(1, -1, 0));
}

TEST(Gltf, FindsItsBufferBesideIt) {
    const test::TemporaryFolder folder;
    folder.write("a.gltf",
                 with(gltf(), R"("byteLength": 72)", R"("byteLength": 72, "uri": "a%20b.bin")"));
    EXPECT_THAT(refusal_by([&] { read_mesh(folder.path("a.gltf")); }), HasSubstr("a b.bin"));
    folder.write("a b.bin", gltf_buffer());
    EXPECT_EQ(corners_of(read_mesh(folder.path("a.gltf"))),
              (Corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
}

TEST(Gltf, IsRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {glb(gltf(), gltf_buffer(4)),
         "triangle 0 has the index 4, but its primitive has 4 vertices"},
        {glb(with(gltf(), R"("count": 4)", R"("count": 5)")), "accessor 0 does not fit its buffer"},
        {glb(gltf(R"({"children": [0]})")), "node 0 is in the scene twice"},
        {glb(gltf(R"({"mesh": 3})")), "there is no mesh 3"},
        {glb(with(gltf(), "{", R"({"extensionsRequired": ["KHR_draco_mesh_compression"],)")),
         "export them without compression"},
        {glb(gltf()).substr(0, 99), "the file is cut short"},
        {"{\n,}", "line 2: broken JSON"},
        {std::string(100'000, '['), "nested too deeply"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(refusal_of_mesh("a.glb", text), HasSubstr(cause));
}

TEST(MeshFile, IsFoundFromItsSceneAndSharedAndWrittenOutAsTriangles) {
    const test::TemporaryFolder folder;
    std::filesystem::create_directory(folder.path("models"));
    folder.write("s.json", R"({"balls": [], "obstacles": [
        {"type": "mesh", "file": "models/a.obj", "scale": 2}, {"type": "mesh", "file": "models/a.obj"}]})");
    EXPECT_THAT(refusal_by([&] { load_scene(folder.path("s.json")); }),
                HasSubstr("line 2: obstacles[0].file: cannot read " + folder.path("models/a.obj")));
    folder.write("models/a.obj", three_vertices() + "f 1 2 3\n");
    Source source;
    const auto scene = std::get<Scene<3>>(load_scene(folder.path("s.json"), {}, nullptr, &source));
    const std::vector<ObstacleDef3>& meshes = scene.world.obstacles;
    EXPECT_EQ(meshes[0].scale, 2);
    EXPECT_EQ(meshes[0].vertices.data(), meshes[1].vertices.data());
    EXPECT_THAT(source.left_out, HasSubstr("models/a.obj"));
    for (const char* name : {"out.json", "out.carom"}) {
        std::ostringstream out;
        save_scene(out, format_to_write(name), scene);
        EXPECT_EQ((File{name, out.str()}.scene<3>().world.obstacles), meshes);
    }
}

TEST(MeshFile, InPlaceOfASceneIsAnsweredWithTheSceneToWrite) {
    EXPECT_THAT((File{"models/a.stl", text_stl()}.refusal()),
                HasSubstr(R"({"obstacles": [{"type": "mesh", "file": "a.stl"}])"));
}

} // namespace
} // namespace carom::formats
