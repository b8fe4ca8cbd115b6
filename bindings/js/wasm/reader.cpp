// Reads a JSON scene, and lends it to JavaScript as the structs of the C API.
#include "c_api/to_c.hpp"
#include "formats/json/scene_json.hpp"
#include "scene/color_text.hpp"
#include "text/errors.hpp"

#include <streambuf>

namespace {

using namespace carom;

class Bytes final : public std::streambuf {
public:
    Bytes(char* first, std::size_t size) { setg(first, first, first + size); }
};

/// What the functions below lend. JavaScript makes a new instance of the module for each scene.
struct Loan {
    formats::AnyPackedScene scene;
    std::string text;
    c_api::Arrays arrays;
} loan;

const char* lend(std::string text) { return (loan.text = std::move(text)).c_str(); }

formats::Label label_of(std::size_t ball) {
    return std::visit([&](const auto& scene) { return scene.labels.get(ball); }, loan.scene);
}

formats::Label label_of_source(std::size_t source) {
    const auto find = [&](const auto& scene) {
        return source < scene.source_labels.size() ? scene.source_labels[source] : formats::Label{};
    };
    return std::visit(find, loan.scene);
}

const char* lend_color(const formats::Label& label) {
    return lend(label.color ? formats::color_text(*label.color) : "");
}

} // namespace

#define CAROM_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]]

/// Returns null, or the problems, one to a line.
CAROM_EXPORT const char* read_scene(char* text, std::size_t size, const char* file_name) {
    try {
        Bytes bytes(text, size);
        formats::Problems problems(file_name);
        formats::TextInput input(bytes, problems);
        const formats::LoadOptions options;
        loan.scene = complete(formats::read_json({input, options, problems}), options, problems);
        return nullptr;
    } catch (const formats::InputError& error) {
        std::string lines;
        for (const std::string& problem : error.problems()) lines += problem + '\n';
        lines.pop_back();
        return lend(lines);
    } catch (const std::bad_alloc&) {
        return "the scene is too large for the memory";
    }
}

CAROM_EXPORT void scene_world(carom_world_def* definition) {
    std::visit(
        [&]<int D>(const formats::PackedScene<D>& scene) {
            *definition = c_api::to_c<carom_world_def>(scene.world, loan.arrays);
            definition->dimensions = D;
        },
        loan.scene);
}

CAROM_EXPORT double scene_duration() {
    return std::visit([](const auto& scene) { return scene.duration; }, loan.scene);
}

CAROM_EXPORT const char* scene_description() {
    return lend(std::visit([](const auto& scene) { return scene.description; }, loan.scene));
}

CAROM_EXPORT std::size_t scene_ball_count() {
    return std::visit([](const auto& scene) { return scene.balls.size(); }, loan.scene);
}

CAROM_EXPORT void scene_ball(std::size_t ball, carom_ball_def* definition) {
    std::visit(
        [&](const auto& scene) { *definition = c_api::to_c<carom_ball_def>(scene.balls[ball]); },
        loan.scene);
}

CAROM_EXPORT std::size_t scene_joint_count() {
    return std::visit([](const auto& scene) { return scene.joints.size(); }, loan.scene);
}

CAROM_EXPORT void scene_joint(std::size_t joint, carom_joint_def* definition) {
    std::visit(
        [&](const auto& scene) { *definition = c_api::to_c<carom_joint_def>(scene.joints[joint]); },
        loan.scene);
}

CAROM_EXPORT const char* scene_ball_name(std::size_t ball) { return lend(label_of(ball).name); }

CAROM_EXPORT const char* scene_ball_color(std::size_t ball) { return lend_color(label_of(ball)); }

CAROM_EXPORT const char* scene_source_name(std::size_t source) {
    return lend(label_of_source(source).name);
}

CAROM_EXPORT const char* scene_source_color(std::size_t source) {
    return lend_color(label_of_source(source));
}

/// Of the text that was last lent, which may hold zero bytes.
CAROM_EXPORT std::size_t text_size() { return loan.text.size(); }
