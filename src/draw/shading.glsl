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

// A wavy stripe, as on a marble, shows a turn about any axis. It fades on a tiny ball.
float spin_mark(vec3 normal, float radius, vec3 stripe_axis, vec3 wave_axis) {
    float wave = dot(normal, wave_axis) * dot(normal, cross(stripe_axis, wave_axis));
    float mark = coverage(abs(dot(normal, stripe_axis) - 0.7f * wave) - 0.15f, 1.4f / radius);
    return mark * dot(stripe_axis, stripe_axis) * smoothstep(2.5f, 7.0f, radius);
}

vec4 shade_sphere(vec2 offset, float radius, vec4 color, vec3 stripe_axis, vec3 wave_axis) {
    float reach = length(offset);
    vec2 across = offset / max(radius, reach);
    vec3 normal = vec3(across.x, -across.y, sqrt(max(1.0f - dot(across, across), 0.0f)));
    float mark = spin_mark(normal, radius, stripe_axis, wave_axis);
    vec3 paint = mix(vec3(color), vec3(0.97f), 0.55f * mark);

    float light = dot(normal, vec3(-0.42f, 0.58f, 0.70f));
    vec3 shaded = mix(paint * vec3(0.40f, 0.38f, 0.50f), paint, smoothstep(-0.45f, 0.72f, light));
    shaded = mix(shaded, in_light(paint), smoothstep(0.5f, 1.05f, light));
    float gloss = smoothstep(0.955f, 1.02f, dot(normal, vec3(-0.33f, 0.45f, 0.83f)));
    shaded = mix(shaded, vec3(1.0f), 0.9f * gloss * gloss);
    return vec4(shaded, color.w * coverage(reach - radius, 1.0f));
}
