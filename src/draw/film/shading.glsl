// The colour of a pixel of each shape. This is both GLSL and, with GLM, C++, so that the window
// and the files cannot come to look different. Lengths are in pixels, and y points down.

FUNCTION float coverage(float gap, float softness) { return clamp(0.5f - gap / softness, 0.0f, 1.0f); }

FUNCTION float gap_to_segment(vec2 pixel, vec2 a, vec2 b) {
    vec2 along = b - a;
    float share = clamp(dot(pixel - a, along) / max(dot(along, along), 1e-8f), 0.0f, 1.0f);
    return length(pixel - a - along * share);
}

FUNCTION float gap_to_edge(vec2 pixel, vec2 a, vec2 b) {
    vec2 along = b - a;
    float span = length(along);
    return span < 1e-3f ? -1e9f : dot(pixel - a, vec2(along.y, -along.x)) / span;
}

// Negative inside. It never overstates the distance to the outline.
FUNCTION float gap_to_flat(vec2 pixel, vec2 a, vec2 b, vec2 c, vec2 d, float is_capsule) {
    if (is_capsule > 0.5f) return gap_to_segment(pixel, a, b);
    return max(max(gap_to_edge(pixel, a, b), gap_to_edge(pixel, b, c)),
               max(gap_to_edge(pixel, c, d), gap_to_edge(pixel, d, a)));
}

// Light warms a strong colour, so red turns orange and blue turns cyan. It only lightens a grey.
FUNCTION vec3 in_light(vec3 color) {
    float strength = max(color.x, max(color.y, color.z)) - min(color.x, min(color.y, color.z));
    vec3 warmth = vec3(0.2f, 0.42f * (1.2f - color.y), 0.04f);
    return min(color + mix(vec3(0.17f), warmth, min(strength * 1.5f, 1.0f)), vec3(1.0f));
}

// The paint with its `Marking`, which shows a turn about any axis. It fades on a tiny ball. `on` is
// a point of the ball, in the ball's own axes.
FUNCTION vec3 marked(vec3 paint, vec3 on, float radius, float marking) {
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

FUNCTION vec4 shade_sphere(vec2 offset, float radius, vec4 color, vec3 stripe_axis, vec3 wave_axis,
                  float marking) {
    float reach = length(offset);
    if (marking > 3.5f) return vec4(vec3(color), color.w * coverage(reach - radius, 1.0f));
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

// `seen` and `normal` are as right, up and towards the viewer. The rest is as in a `Solid`.
FUNCTION vec4 shade_solid(vec3 seen, vec3 normal, float away, vec4 color, vec4 belt) {
    vec3 paint = vec3(color);
    vec3 run = vec3(belt);
    if (dot(run, run) > 0.0f) {
        float stripe = smoothstep(0.33f, 0.37f, abs(fract(dot(seen, run) + belt.w) - 0.5f));
        float drag = length(cross(normalize(run), normal));
        paint = mix(paint, vec3(0.95f, 0.76f, 0.31f), 0.8f * stripe * smoothstep(0.1f, 0.5f, drag));
    }
    float light = dot(normal, vec3(-0.36f, 0.74f, 0.57f));
    vec3 shaded = paint * mix(vec3(0.36f, 0.36f, 0.46f), vec3(1.12f), smoothstep(-0.55f, 1.15f, light));
    shaded += vec3(0.1f * smoothstep(0.9f, 1.0f, dot(normal, vec3(-0.25f, 0.45f, 0.857f))));
    float fog = clamp(0.1f + 1.1f * (away - 1.0f), 0.0f, 0.5f);
    return vec4(min(mix(shaded, vec3(0.09f, 0.12f, 0.17f), fog), vec3(1.0f)), color.w);
}

FUNCTION vec4 shade_crease(vec4 color) { return vec4(mix(vec3(color), vec3(1.0f), 0.45f), color.w); }

// A crease is painted nearer than it is, so that its own faces do not hide it.
FUNCTION float crease_distance(float away, float nearness) {
    return away * (1.0f - 1.5f * nearness);
}

// Of a sphere's surface at `offset` from its centre. `aside` leads from the middle of the lens to
// that centre. The sphere is a little flattened, so that it does not show through a wall it touches.
FUNCTION float sphere_distance(vec2 offset, vec2 aside, float radius, float away, float nearness) {
    float height = 0.9f * sqrt(max(radius * radius - dot(offset, offset), 0.0f));
    return away * (1.0f - nearness * (height + nearness * dot(offset, aside)));
}

// A point of a ball, with what a solid leaves to be seen of it. The result is premultiplied.
FUNCTION vec4 veiled(vec4 ball, float ball_distance, vec4 solid, float solid_distance) {
    if (solid.w == 0.0f || ball_distance < solid_distance) return vec4(vec3(ball) * ball.w, ball.w);
    if (solid.w == 1.0f) return vec4(0.0f);
    return vec4(mix(vec3(ball), vec3(solid), solid.w) * ball.w, ball.w);
}

// How much a ball's shadow darkens a solid near it. It reaches `radius` from its centre.
FUNCTION float shadow_on(vec4 solid, float solid_distance, vec2 offset, float radius, float away,
                         float nearness) {
    if (solid.w == 0.0f) return 0.0f;
    float depth = (solid_distance / away - 1.0f) / nearness;
    return 0.6f * (1.0f - smoothstep(0.3f, 1.0f, length(vec3(offset, depth)) / radius));
}
