// The board: rings with gaps, holes to avoid, and a cup in the middle. It is one mesh, which
// three.js draws and carom collides with. Its floor is at y = 0.
import * as three from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

export const boardRadius = 5.2;
export const marbleRadius = 0.3;
export const cup = { radius: 0.75, depth: 0.7 };

const wall = { thickness: 0.1, height: 0.42, bevel: 0.04 };
const floorThickness = 0.25;
const gapWidth = 1.05;
const holeRadius = 0.36;

// Angles are in turns, anticlockwise from the right as the player sees the board.
export const rings = [
  { radius: 3.85, gap: 0.25 },
  { radius: 2.55, gap: 0.75 },
  { radius: 1.3, gap: 0.25 },
];
export const holes = [
  { radius: 4.32, turn: 0.93 },
  { radius: 4.66, turn: 0.1 },
  { radius: 4.32, turn: 0.57 },
  { radius: 4.66, turn: 0.4 },
  { radius: 3.02, turn: 0 },
  { radius: 3.02, turn: 0.5 },
];

export function pointAt(radius: number, turn: number): three.Vector3 {
  const angle = 2 * Math.PI * turn;
  return new three.Vector3(radius * Math.cos(angle), 0, -radius * Math.sin(angle));
}

function disc(radius: number, { x, z } = new three.Vector3()): three.Shape {
  return new three.Shape().absarc(x, -z, radius, 0, 2 * Math.PI);
}

/** A plan, raised from `bottom` to `top`. Bevels add to it all round. */
function raised(plan: three.Shape, bottom: number, top: number, bevel = 0): three.BufferGeometry {
  const bevels = { bevelEnabled: bevel > 0, bevelSize: bevel, bevelThickness: bevel };
  const options = { depth: top - bottom, curveSegments: 36, bevelSegments: 2, ...bevels };
  return new three.ExtrudeGeometry(plan, options).rotateX(-Math.PI / 2).translate(0, bottom, 0);
}

function floor(): three.BufferGeometry {
  const plan = disc(boardRadius);
  plan.holes.push(...holes.map(({ radius, turn }) => disc(holeRadius, pointAt(radius, turn))));
  plan.holes.push(disc(cup.radius));
  return raised(plan, -floorThickness, 0);
}

function rim(): three.BufferGeometry {
  const plan = disc(boardRadius + 0.2);
  plan.holes.push(disc(boardRadius - 0.02));
  return raised(plan, -2 * floorThickness, 1.3 * wall.height, 2 * wall.bevel);
}

function ring({ radius, gap }: (typeof rings)[number]): three.BufferGeometry {
  const from = 2 * Math.PI * gap + gapWidth / radius / 2;
  const to = from + 2 * Math.PI - gapWidth / radius;
  const plan = new three.Shape()
    .absarc(0, 0, radius + wall.thickness / 2, from, to)
    .absarc(0, 0, radius - wall.thickness / 2, to, from, true);
  return raised(plan, 0, wall.height, wall.bevel);
}

function lining(): three.BufferGeometry {
  const inside = cup.radius - 0.02;
  const profile = [
    [cup.radius, 0],
    [inside, -0.03],
    [inside, 0.15 - cup.depth],
    [inside - 0.15, -cup.depth],
    [0, -cup.depth],
  ];
  const points = profile.map(([distance, height]) => new three.Vector2(distance, height));
  return new three.LatheGeometry(points, 72).toNonIndexed();
}

function painted(part: three.BufferGeometry, color: string): three.BufferGeometry {
  const { count } = part.getAttribute("position");
  const colors = Array<number[]>(count).fill(new three.Color(color).toArray()).flat();
  part.deleteAttribute("normal").deleteAttribute("uv");
  return part.setAttribute("color", new three.Float32BufferAttribute(colors, 3));
}

/** The parts just overlap: carom needs no welded or watertight mesh. */
export function boardGeometry(): three.BufferGeometry {
  const parts = [
    painted(floor(), "#ecc992"),
    painted(rim(), "#7d4526"),
    ...rings.map((each) => painted(ring(each), "#a8663a")),
    painted(lining(), "#1fa37d"),
  ];
  return mergeVertices(mergeGeometries(parts));
}
