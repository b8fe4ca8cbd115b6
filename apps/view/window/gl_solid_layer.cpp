#include "view/window/gl_solid_layer.hpp"

#include <set>

namespace carom::view {
namespace {

using draw::Facets;

static_assert(draw::nearest_distance == 0.05, "The shaders' depth is 1 - 0.05 / distance.");

constexpr const char* solid_vertex = R"(
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
uniform mat3 axes;
uniform vec3 origin, lens;
uniform vec2 screen;
uniform bool creases;
out vec3 seen, normal;
void main() {
    seen = origin + axes * in_position;
    normal = creases ? vec3(0.0) : normalize(axes * in_normal);
    float away = 1.0 - seen.z * lens.z;
    vec2 place = lens.xy * away + vec2(seen.x, -seen.y);
    float forward = creases ? 1.0 / crease_distance(1.0, lens.z) : 1.0;
    gl_Position = vec4(place / screen * 2.0 - away, away - 0.1 * forward, away);
}
)";

// The rows run from the top, which mirrors the winding.
constexpr const char* solid_fragment = R"(
in vec3 seen, normal;
uniform vec4 color, belt;
uniform bool creases, see_through;
out vec4 result;
void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    if (see_through && ((place.x | place.y) & 1) != 0) discard;
    vec3 facing = normalize(gl_FrontFacing ? -normal : normal);
    result = creases ? shade_crease(color) : shade_solid(seen, facing, 1.0 / gl_FragCoord.w, color, belt);
}
)";

template <class T> void fill(const GlArray& array, const std::vector<T>& items) {
    glBindBuffer(GL_ARRAY_BUFFER, array.buffer);
    glBufferData(GL_ARRAY_BUFFER, items.size() * sizeof(T), items.data(), GL_STATIC_DRAW);
}

} // namespace

const char* const GlSolidLayer::reader = R"(
uniform sampler2D solid_colors, solid_depths;
uniform int fineness; // 0 where there are no solids.
uniform vec3 lens;
ivec2 sample_of(vec2 pixel, int index) {
    return ivec2(pixel) * fineness + ivec2(index & 1, index >> 1);
}
vec4 solid_at(ivec2 place) { return texelFetch(solid_colors, place, 0); }
float away_at(ivec2 place) { return 0.05 / max(1.0 - texelFetch(solid_depths, place, 0).x, 1e-9); }
vec4 mean_of(vec4 sum) {
    return sum.w > 0.0 ? vec4(sum.rgb / sum.w, sum.w / float(fineness * fineness)) : sum;
}
)";

GlSolidLayer::Shape::Shape(const Facets& facets)
    : triangles(sizeof(Facets::Corner), GlArray::Step::by_vertex,
                {{3, GL_FLOAT, offsetof(Facets::Corner, position)},
                 {3, GL_FLOAT, offsetof(Facets::Corner, normal)}}),
      creases(sizeof(draw::Triple), GlArray::Step::by_vertex, {{3, GL_FLOAT, 0}}) {
    fill(triangles, facets.triangles);
    fill(creases, facets.creases);
}

GlSolidLayer::GlSolidLayer() : program_(link_program({solid_vertex}, {solid_fragment})) {
    glGenFramebuffers(1, &frame_);
    glGenTextures(textures_.size(), textures_.data());
}

void GlSolidLayer::resize(draw::Size screen) {
    screen_ = screen;
    const int fineness = draw::fineness_for(screen);
    const auto attach = [&](GLuint texture, GLenum place, GLint storage, GLenum channels) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, screen.width * fineness, screen.height * fineness,
                     0, channels, GL_FLOAT, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, texture, 0);
    };
    attach(textures_[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA);
    attach(textures_[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
}

void GlSolidLayer::paint(const draw::Solid& solid, bool creases) {
    const Shape& shape = shapes_.try_emplace(solid.facets, *solid.facets).first->second;
    const auto place = [this](const char* name) { return glGetUniformLocation(program_, name); };
    const draw::Rgba color = solid.color;
    glUniformMatrix3fv(place("axes"), 1, GL_FALSE, solid.axes[0].data());
    glUniform3fv(place("origin"), 1, solid.origin.data());
    glUniform4f(place("color"), color.red / 255.F, color.green / 255.F, color.blue / 255.F,
                color.alpha / 255.F);
    glUniform4f(place("belt"), solid.belt[0], solid.belt[1], solid.belt[2], solid.belt_phase);
    glUniform1i(place("creases"), creases ? 1 : 0);
    glUniform1i(place("see_through"), solid.see_through && !creases ? 1 : 0);
    glBindVertexArray((creases ? shape.creases : shape.triangles).attributes);
    glDrawArrays(creases ? GL_LINES : GL_TRIANGLES, 0,
                 creases ? solid.facets->creases.size() : solid.facets->triangles.size());
}

void GlSolidLayer::update(const draw::Picture& picture, draw::Size screen) {
    if (picture.solids == solids_ && picture.lens == lens_ && screen == screen_) return;
    solids_ = picture.solids;
    lens_ = picture.lens;
    std::set<const Facets*> shown;
    for (const draw::Solid& solid : solids_) shown.insert(solid.facets.get());
    std::erase_if(shapes_, [&](const auto& known) { return !shown.contains(known.first.get()); });
    if (solids_.empty()) return;

    glBindFramebuffer(GL_FRAMEBUFFER, frame_);
    if (screen != screen_) resize(screen);
    const int fineness = draw::fineness_for(screen);
    glViewport(0, 0, screen.width * fineness, screen.height * fineness);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "screen"), screen.width, screen.height);
    glUniform3f(glGetUniformLocation(program_, "lens"), lens_.origin[0], lens_.origin[1],
                lens_.nearness);
    for (const bool creases : {false, true}) {
        for (const draw::Solid& solid : solids_) paint(solid, creases);
    }
    glDisable(GL_DEPTH_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void GlSolidLayer::offer_to(GLuint program) const {
    const auto place = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUniform1i(place("fineness"), solids_.empty() ? 0 : draw::fineness_for(screen_));
    glUniform3f(place("lens"), lens_.origin[0], lens_.origin[1], lens_.nearness);
    glUniform1i(place("solid_colors"), 0);
    glUniform1i(place("solid_depths"), 1);
    for (const unsigned unit : {1U, 0U}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures_.at(unit));
    }
}

} // namespace carom::view
