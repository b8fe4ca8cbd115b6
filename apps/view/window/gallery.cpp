#include "view/window/gallery.hpp"

#include "draw/compose.hpp"
#include "draw/film/image.hpp"
#include "formats/load_scene.hpp"
#include "view/window/gl.hpp"

namespace carom::view {
namespace {

constexpr float least_card_width = 215;
constexpr float card_gap = 10;
constexpr float card_padding = 10;
constexpr float text_height = 84;
constexpr float picture_shape = 9.F / 16;
constexpr double picture_width = 288;
/// By then a scene has got going.
constexpr double picture_time = 2;
constexpr double seconds_per_frame = 0.03;

draw::Image picture_of(const draw::Stage& stage, double scale) {
    draw::Image image({static_cast<int>(picture_width * scale),
                       static_cast<int>(picture_width * picture_shape * scale)});
    const draw::State state = stage.state();
    const draw::Viewport viewport{{}, {image.size.width, image.size.height}, 0.45 * scale};
    draw::Picture picture;
    draw::compose({state, stage.scales(), {}}, {}, {draw::Camera(state, false), viewport}, picture);
    draw::paint(picture, image);
    return image;
}

GLuint texture_of(const draw::Image& image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.size.width, image.size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    return texture;
}

} // namespace

void Gallery::load() {
    for (const formats::BuiltInScene& scene : formats::built_in_scenes()) {
        auto player = std::make_unique<Player>(draw::Stage(formats::load_scene(scene)));
        player->seek(player->stage().time() + picture_time * player->rate());
        entries_.push_back({scene, player->stage().description(), std::move(player)});
    }
}

void Gallery::work_on_pictures(double scale) {
    if (!busy()) return;
    Entry& entry = entries_[finished_];
    entry.player->update(0, seconds_per_frame);
    if (entry.player->activity() == Player::Activity::seeking) return;
    entry.texture = texture_of(picture_of(entry.player->stage(), scale));
    entry.player.reset();
    ++finished_;
}

bool Gallery::show_entry(const Entry& entry, float width, bool is_open) {
    const std::string name(entry.scene.name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 picture(width, std::round(width * picture_shape));
    const ImVec2 size = picture + ImVec2(0, text_height);
    const bool pressed = ImGui::InvisibleButton(name.c_str(), size);
    const bool hovered = ImGui::IsItemHovered();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, packed(hovered ? theme::hovered : theme::control), 8);
    if (entry.texture != 0) {
        list.AddImageRounded(gui::texture_id(entry.texture), corner, corner + picture, {0, 0},
                             {1, 1}, IM_COL32_WHITE, 8, ImDrawFlags_RoundCornersTop);
    }
    list.AddRect(corner, corner + size, packed(is_open ? theme::highlight : theme::line), 8);
    const ImVec2 words = corner + ImVec2(card_padding, picture.y + 7);
    text_at(words, name, {Font::strong});
    ImFont* small = font(Font::small);
    list.AddText(small, gui::size_of(*small), words + ImVec2(0, 22), packed(theme::dim_text),
                 entry.description.c_str(), nullptr, width - 2 * card_padding);
    return pressed;
}

bool Gallery::show(Sandbox& sandbox, double scale) {
    if (entries_.empty()) load();
    work_on_pictures(scale);
    ImGui::BeginChild("cards", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {card_gap, card_gap});
    const float room = ImGui::GetContentRegionAvail().x + card_gap - 4;
    const auto columns =
        static_cast<std::size_t>(std::max(room / (least_card_width + card_gap), 1.F));
    const float width = std::floor(room / static_cast<float>(columns) - card_gap);
    bool opened = false;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine();
        const formats::BuiltInScene& scene = entries_[i].scene;
        if (!show_entry(entries_[i], width, sandbox.name() == scene.name)) continue;
        sandbox.open(std::string(scene.name), formats::load_scene(scene));
        opened = true;
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    return opened;
}

} // namespace carom::view
