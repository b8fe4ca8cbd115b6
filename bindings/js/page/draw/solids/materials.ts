// Surfaces with the marks of ../marks.ts, which a shader paints.
import * as three from "three";
import { colors } from "../colors.js";
import { leastBeltShare, spotDirections, spotRadius } from "../marks.js";

/** Runs `paint` on `diffuseColor`, with `place` as the fragment's value of a vertex's `placeOf`. */
function repaint(
  material: three.Material,
  uniforms: Record<string, three.IUniform>,
  { declare, placeOf, paint }: Record<"declare" | "placeOf" | "paint", string>,
): void {
  material.customProgramCacheKey = () => paint;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const after = (source: string, chunk: string, code: string): string =>
      `varying vec3 place;\n${source.replace(`#include <${chunk}>`, `$&\n${code}`)}`;
    shader.vertexShader = after(shader.vertexShader, "begin_vertex", `place = ${placeOf};`);
    shader.fragmentShader = `${declare}\n${after(shader.fragmentShader, "color_fragment", paint)}`;
  };
}

/** For a sphere of radius 1. */
export function addSpots(material: three.Material): void {
  const spots = { value: spotDirections.flat() };
  repaint(
    material,
    { spots },
    {
      declare: `uniform vec3 spots[${spotDirections.length}];`,
      placeOf: "position",
      paint: `
        float gap = 2.0;
        for (int i = 0; i < spots.length(); i++) gap = min(gap, distance(normalize(place), spots[i]));
        float spot = clamp((${spotRadius} - gap) / fwidth(gap) + 0.5, 0.0, 1.0);
        float contrast = float(dot(diffuseColor.rgb, vec3(0.3, 0.6, 0.1)) < 0.55);
        diffuseColor.rgb = mix(diffuseColor.rgb, vec3(contrast), 0.8 * spot);`,
    },
  );
}

/** The stripes lie where `dot(wave.xyz, point) + wave.w` is whole. Change `wave` to move them. */
export function addStripes(material: three.Material, wave: three.Vector4): void {
  repaint(
    material,
    { wave: { value: wave }, stripeColor: { value: new three.Color(colors.machine) } },
    {
      declare: "uniform vec4 wave; uniform vec3 stripeColor;",
      placeOf: "(modelMatrix * vec4(position, 1.0)).xyz",
      paint: `
        float phase = dot(wave.xyz, place) + wave.w;
        float stripe = clamp((abs(fract(phase) - 0.5) - 0.35) / fwidth(phase) + 0.5, 0.0, 1.0);
        vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
        float drags = step(${leastBeltShare}, length(cross(facing, normalize(wave.xyz))));
        diffuseColor.rgb = mix(diffuseColor.rgb, stripeColor, stripe * drags);`,
    },
  );
}
