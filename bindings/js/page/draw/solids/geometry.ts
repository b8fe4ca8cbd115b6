// The triangles that show an obstacle in 3D.
import type { Obstacle, Vec } from "carom";
import * as three from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { minus } from "../../vectors.js";
import { pathOf, roundLine, segmentsOf } from "../outline.js";

const latheSides = 72;
/** A lathe's profile has a crease where it turns by more than this, in radians. */
const creaseAngle = 0.5;

export const vector3 = ([x, y, z]: Vec): three.Vector3 => new three.Vector3(x, y, z);

const turnFromY = (way: Vec): three.Quaternion =>
  new three.Quaternion().setFromUnitVectors(vector3([0, 1, 0]), vector3(way).normalize());

/** The point of an obstacle at which its geometry has its origin. */
export const anchorOf = ({ type, points, position }: Obstacle): Vec =>
  (type === "chain" ? points[0] : undefined) ?? position;

function meshGeometry({ vertices, triangles }: Obstacle): three.BufferGeometry {
  return new three.BufferGeometry()
    .setAttribute("position", new three.Float32BufferAttribute(vertices.flat(), 3))
    .setIndex(triangles.flat());
}

function latheGeometry(lathe: Obstacle): three.BufferGeometry {
  const path = lathe.radius > 0 ? roundLine(pathOf(lathe), lathe.radius) : pathOf(lathe);
  const smoothRuns: three.Vector2[][] = [];
  let before: three.Vector2 | undefined;
  for (const segment of segmentsOf(path)) {
    const [from, to] = segment.map(([x, y]) => new three.Vector2(Math.max(x, 0), y));
    if (!from || !to || from.equals(to)) continue;
    const way = to.clone().sub(from);
    if (before && way.angleTo(before) < creaseAngle) smoothRuns.at(-1)?.push(to);
    else smoothRuns.push([from, to]);
    before = way;
  }
  return joined(smoothRuns.map((run) => new three.LatheGeometry(run, latheSides))).applyQuaternion(
    turnFromY(lathe.axis),
  );
}

function chainGeometry(chain: Obstacle, leastRadius: number): three.BufferGeometry {
  const rods = segmentsOf(pathOf(chain)).map(([from, to]) => {
    const length = vector3(minus(to, from)).length();
    return new three.CapsuleGeometry(Math.max(chain.radius, leastRadius), length, 4, 12)
      .translate(0, length / 2, 0)
      .applyQuaternion(turnFromY(minus(to, from)))
      .translate(...vector3(minus(from, anchorOf(chain))).toArray());
  });
  return joined(rods);
}

const joined = (parts: three.BufferGeometry[]): three.BufferGeometry =>
  parts.length > 0 ? mergeGeometries(parts) : new three.BufferGeometry();

/** A block or a mesh comes before its `orientation` and `scale`, and any other as it lies now. */
export function geometryOf(obstacle: Obstacle, leastRadius: number): three.BufferGeometry {
  const { radius } = obstacle;
  switch (obstacle.type) {
    case "mesh":
      return meshGeometry(obstacle);
    case "lathe":
      return latheGeometry(obstacle);
    case "chain":
      return chainGeometry(obstacle, leastRadius);
    case "block": {
      const [x, y, z] = obstacle.size.map((side) => side + 2 * radius);
      return radius > 0
        ? new RoundedBoxGeometry(x, y, z, 4, radius)
        : new three.BoxGeometry(x, y, z);
    }
    default:
      return new three.SphereGeometry(radius, 32, 16);
  }
}
