// Holds every scene to the hash that it had, so that a result changes only on purpose. Such a
// change raises `physics_revision` in the next release, and pins the hashes that this test prints.
#include "formats/load_scene.hpp"
#include "scene/live_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace carom::test {
namespace {

/// A line of pinned.txt.
std::string line_of(const std::string& name, formats::AnyScene any) {
    const auto play = [&]<int D>(formats::Scene<D>& scene) {
        formats::LiveScene<D> live(std::move(scene));
        live.world().advance(live.duration(), {.max_work = 400'000});
        std::ostringstream line;
        line << name << ' ' << std::hex << live.world().hash() << '\n';
        return line.str();
    };
    return std::visit(play, any);
}

TEST(Scenes, EndWithTheHashesThatArePinned) {
    namespace fs = std::filesystem;
    std::string lines;
    for (const formats::BuiltInScene& scene : formats::built_in_scenes())
        lines += line_of(std::string(scene.name), formats::load_scene(scene));
    std::vector<fs::path> cases(fs::directory_iterator(CAROM_CASES), fs::directory_iterator());
    std::sort(cases.begin(), cases.end());
    for (const fs::path& file : cases)
        lines += line_of(file.stem().string(), formats::load_scene(file.string()));

    std::ostringstream pinned;
    pinned << std::ifstream(CAROM_CASES "/../pinned.txt").rdbuf();
    EXPECT_EQ(lines, pinned.str()) << "They are now:\n" << lines;
}

} // namespace
} // namespace carom::test
