// The colour of a pixel of each shape. This is both GLSL and, with GLM, C++, so that the window
// and the files cannot come to look different. Lengths are in pixels, and y points down.

float coverage(float gap, float softness) { return clamp(0.5f - gap / softness, 0.0f, 1.0f); }

float gap_to_segment(vec2 pixel, vec2 a, vec2 b) {
    vec2 along = b - a;
    float share = clamp(dot(pixel - a, along) / max(dot(along, along), 1e-8f), 0.0f, 1.0f);
    return length(pixel - a - along * share);
}

float gap_to_edge(vec2 pixel, vec2 a, vec2 b) {
    vec2 along = b - a;
    float span = length(along);
    return span < 1e-3f ? -1e9f : dot(pixel - a, vec2(along.y, -along.x)) / span;
}

// Negative inside. It never overstates the distance to the outline.
float gap_to_flat(vec2 pixel, vec2 a, vec2 b, vec2 c, vec2 d, float is_capsule) {
    if (is_capsule > 0.5f) return gap_to_segment(pixel, a, b);
    return max(max(gap_to_edge(pixel, a, b), gap_to_edge(pixel, b, c)),
               max(gap_to_edge(pixel, c, d), gap_to_edge(pixel, d, a)));
}

// Light warms a strong colour, so red turns orange and blue turns cyan. It only lightens a grey.
vec3 in_light(vec3 color) {
    float strength = max(color.x, max(color.y, color.z)) - min(color.x, min(color.y, color.z));
    vec3 warmth = vec3(0.2f, 0.42f * (1.2f - color.y), 0.04f);
    return min(color + mix(vec3(0.17f), warmth, min(strength * 1.5f, 1.0f)), vec3(1.0f));
}

// The paint with its `Marking`, which shows a turn about any axis. It fades on a tiny ball. `on` is
// a point of the ball, in the ball's own axes.
vec3 marked(vec3 paint, vec3 on, float radius, float marking) {
    float edge = 1.4f / radius;
    float clarity = dot(on, on) * smoothstep(2.5f, 7.0f, radius);
    vec3 white = vec3(0.97f, 0.96f, 0.92f);
    if (marking < 0.5f) {
        float stripe = coverage(abs(on.x + 0.7f * on.z * on.y) - 0.15f, edge);
        return mix(paint, vec3(0.97f), 0.55f * stripe * clarity);
    }
    vec3 off_axes = sqrt(max(vec3(1.0f) - on * on, vec3(0.0f)));
    if (marking < 1.5f) {
        float dots = coverage(min(off_axes.x, min(off_axes.y, off_axes.z)) - 0.17f, edge);
        return paint.y > 0.7f ? mix(paint, vec3(0.8f, 0.15f, 0.15f), dots * clarity)
                              : mix(paint, white, 0.6f * dots * clarity);
    }
    float caps = marking > 2.5f ? coverage(0.56f - abs(on.x), edge) : 0.0f;
    return mix(paint, white, max(caps, coverage(off_axes.z - 0.34f, edge) * clarity));
}

vec4 shade_sphere(vec2 offset, float radius, vec4 color, vec3 stripe_axis, vec3 wave_axis,
                  float marking) {
    float reach = length(offset);
    vec2 across = offset / max(radius, reach);
    vec3 normal = vec3(across.x, -across.y, sqrt(max(1.0f - dot(across, across), 0.0f)));
    vec3 on = vec3(dot(normal, stripe_axis), dot(normal, cross(wave_axis, stripe_axis)),
                   dot(normal, wave_axis));
    vec3 paint = marked(vec3(color), on, radius, marking);

    float light = dot(normal, vec3(-0.42f, 0.58f, 0.70f));
    vec3 shaded = mix(paint * vec3(0.40f, 0.38f, 0.50f), paint, smoothstep(-0.45f, 0.72f, light));
    shaded = mix(shaded, in_light(paint), smoothstep(0.5f, 1.05f, light));
    float gloss = smoothstep(0.955f, 1.02f, dot(normal, vec3(-0.33f, 0.45f, 0.83f)));
    shaded = mix(shaded, vec3(1.0f), 0.9f * gloss * gloss);
    return vec4(shaded, color.w * coverage(reach - radius, 1.0f));
}
