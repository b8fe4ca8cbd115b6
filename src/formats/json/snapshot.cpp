// The attachment is a JSON object: `carom` (its version), `description`, `duration`, and `labels`,
// each with the `index` and `generation` of a ball and its `color` and `name`. If a source has
// a label, `sources` lists the `color` and `name` of each. In a checkpoint,
// the line `carom checkpoint SIZE` and that many bytes of the run come before it.
#include "formats/json/snapshot.hpp"

#include "formats/json/json_decoder.hpp"
#include "scene/color_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ostream>
#include <sstream>

namespace carom::formats {
namespace {

constexpr std::string_view attachment_start = R"({"carom": 1,)";
constexpr std::string_view checkpoint_start = "carom checkpoint ";

struct SourceLabel : Label {};

struct Attached {
    double version = 0;
    std::string description;
    double duration = 0;
    std::vector<SourceLabel> sources;
    BallList labels;
};

struct AttachedLabel {
    BallId ball;
    Label label;
};

void for_each_key(SourceLabel& label, auto&& key) {
    key("color", label.color, Need::optional);
    key("name", label.name, Need::optional);
}

void for_each_key(Attached& attached, auto&& key) {
    key("carom", attached.version, Need::required);
    key("description", attached.description, Need::required);
    key("duration", attached.duration, Need::required);
    key("sources", attached.sources, Need::optional);
    key("labels", attached.labels, Need::required);
}

void for_each_key(AttachedLabel& attached, auto&& key) {
    key("index", attached.ball.index, Need::required);
    key("generation", attached.ball.generation, Need::required);
    key("color", attached.label.color, Need::optional);
    key("name", attached.label.name, Need::optional);
}

std::span<const std::uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <class T> T decoded(const JsonValue& value, const Problems& problems) {
    T result;
    for (const Problem& problem : JsonDecoder().decode(value, result)) {
        problems.give_up(no_line, "the snapshot's attachment is damaged: " + problem.cause);
    }
    return result;
}

template <int D>
void read_attachment(std::string attachment, const World<D>& world, PackedScene<D>& scene,
                     const Problems& problems) {
    const std::vector<BallId> balls = world.balls();
    const auto take_label = [&](const JsonValue& item, const JsonValue& /*root*/) {
        auto [ball, label] = decoded<AttachedLabel>(item, problems);
        if (!world.contains(ball)) return; // A game has removed it since.
        const auto place =
            std::partition_point(balls.begin(), balls.end(), [index = ball.index](BallId other) {
                return other.index < index;
            });
        scene.labels.set(static_cast<std::size_t>(place - balls.begin()), std::move(label));
    };
    std::stringbuf bytes(std::move(attachment));
    TextInput input(bytes, problems);
    const JsonValue root = read_json_object(input, {"labels", "label", take_label}, problems);
    auto attached = decoded<Attached>(root, problems);
    scene.description = std::move(attached.description);
    scene.duration = attached.duration;
    scene.source_labels.assign(attached.sources.begin(), attached.sources.end());
}

std::vector<std::uint8_t> take_checkpoint(std::string& attachment, const Problems& problems) {
    if (!attachment.starts_with(checkpoint_start)) return {};
    const char* const end = attachment.data() + attachment.size();
    std::size_t size = 0;
    const char* const stop =
        std::from_chars(attachment.data() + checkpoint_start.size(), end, size).ptr;
    if (size == 0 || size >= static_cast<std::size_t>(end - stop))
        problems.give_up(no_line,
                         "the snapshot's attachment is damaged: its checkpoint is cut short");
    std::vector<std::uint8_t> checkpoint(stop + 1, stop + 1 + size);
    attachment = std::string(stop + 1 + size, end);
    return checkpoint;
}

template <int D> Draft read_world(const Reading& reading) {
    std::string bytes;
    for (std::string_view piece; !(piece = reading.input.ahead()).empty();
         reading.input.skip(piece.size())) {
        bytes += piece;
    }
    PackedScene<D> scene;
    std::string attachment;
    const World<D>& world = scene.resumed.emplace(World<D>::load(as_bytes(bytes), &attachment));
    if (const std::uint32_t saved = snapshot_revision(as_bytes(bytes)); saved != physics_revision) {
        reading.problems.warn(no_line, fmt::format("it was saved with revision {} of the physics, "
                                                   "and this is {}: it goes on from the same "
                                                   "state, but not bit for bit",
                                                   saved, physics_revision));
    }
    std::string().swap(bytes);

    scene.checkpoint = take_checkpoint(attachment, reading.problems);
    if (!scene.checkpoint.empty()) reading.problems.leave_out("the measurements of a run");
    if (attachment.starts_with(attachment_start)) {
        read_attachment(std::move(attachment), world, scene, reading.problems);
    } else {
        scene.foreign_attachment = std::move(attachment);
    }
    scene.world = world.definition();
    scene.joints = scene_joints(world);
    scene.balls.reserve(world.ball_count());
    for (const BallId ball : world.balls()) scene.balls.push_back(world.ball(ball));
    Draft draft{.ball_lines = std::vector<Line>(scene.balls.size(), no_line),
                .obstacle_lines = std::vector<Line>(scene.world.obstacles.size(), no_line)};
    draft.scene = std::move(scene);
    return draft;
}

std::string members_of(const Label& label) {
    std::string text = label.color ? R"("color":)" + json_string(color_text(*label.color)) : "";
    if (label.name.empty()) return text;
    return text + (label.color ? "," : "") + R"("name":)" + json_string(label.name);
}

template <int D> std::string attached_labels(const LiveScene<D>& scene) {
    std::string text;
    for (const BallId ball : scene.world().balls()) {
        const std::string label = members_of(scene.label(ball));
        if (label.empty()) continue;
        text += fmt::format(R"({}{{"index":{},"generation":{},{}}})", text.empty() ? "" : ",",
                            ball.index, ball.generation, label);
    }
    return text;
}

/// The key and its value, or nothing if no source has a label.
std::string attached_sources(const std::vector<Label>& labels) {
    if (std::count(labels.begin(), labels.end(), Label{}) == std::ssize(labels)) return {};
    std::string text;
    for (const Label& label : labels)
        text += fmt::format("{}{{{}}}", text.empty() ? "" : ",", members_of(label));
    return fmt::format(R"("sources": [{}], )", text);
}

} // namespace

bool is_snapshot(std::string_view head) { return snapshot_dimensions(as_bytes(head)) != 0; }

Draft read_snapshot(const Reading& reading) {
    const int dimensions = snapshot_dimensions(as_bytes(reading.input.ahead()));
    if (dimensions == 0) {
        reading.problems.give_up(no_line, "this is not a carom snapshot, or its start is damaged");
    }
    try {
        return dimensions == 2 ? read_world<2>(reading) : read_world<3>(reading);
    } catch (const Error& error) {
        reading.problems.give_up(no_line, error.what());
    }
}

template <int D>
void write_snapshot(std::ostream& out, const LiveScene<D>& scene, Warnings& warnings,
                    std::span<const std::uint8_t> checkpoint) {
    const std::string labels = attached_labels(scene);
    const SceneSettings<D> settings = scene.settings_now();
    const std::string sources = attached_sources(settings.source_labels);
    std::string attachment = scene.foreign_attachment();
    if (attachment.empty()) {
        attachment = fmt::format(R"({} "description": {}, "duration": {}, {}"labels": [{}]}})",
                                 attachment_start, json_string(settings.description),
                                 settings.duration, sources, labels);
    } else if (!labels.empty() || !sources.empty()) {
        warnings.emplace_back(
            "the snapshot keeps a game's attachment, in place of names and colours");
    }
    if (!checkpoint.empty()) {
        const std::string_view run(reinterpret_cast<const char*>(checkpoint.data()),
                                   checkpoint.size());
        attachment = fmt::format("{}{}\n{}{}", checkpoint_start, run.size(), run, attachment);
    }
    const std::vector<std::uint8_t> bytes = scene.world().save(attachment);
    out.write(reinterpret_cast<const char*>(bytes.data()),
              static_cast<std::streamsize>(bytes.size()));
}

template void write_snapshot(std::ostream&, const LiveScene<2>&, Warnings&,
                             std::span<const std::uint8_t>);
template void write_snapshot(std::ostream&, const LiveScene<3>&, Warnings&,
                             std::span<const std::uint8_t>);

} // namespace carom::formats
