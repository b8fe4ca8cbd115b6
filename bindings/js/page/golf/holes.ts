// The course. Each hole is a world of 9 by 13, seen from above, with a ball and a pocket.
import { createWorld, load, type ObstacleDef, type Vec, type World, type ZoneDef } from "carom";

export interface Hole {
  name: string;
  par: number;
  hint: string;
  /** Or the name of a built-in scene. */
  layout: { tee: Vec; cup: Vec; obstacles: ObstacleDef[] } | string;
}

export const green: { min: Vec; max: Vec } = { min: [0, 0], max: [9, 13] };

const sand: ZoneDef = { deceleration: 11 };
const water: ZoneDef = { drag: 2.2 };
/** It is just too weak to move a ball that lies still. */
const wind = (way: Vec): ZoneDef => ({ wind: [3.5 * way[0], 3.5 * way[1]], drag: 0.6 });

const block = (
  left: number,
  bottom: number,
  right: number,
  top: number,
  radius = 0,
): ObstacleDef => ({
  type: "block",
  position: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left - 2 * radius, top - bottom - 2 * radius],
  radius,
});
const polygon = (...points: Vec[]): ObstacleDef => ({ type: "polygon", points });
const disc = (position: Vec, radius: number): ObstacleDef => ({ type: "peg", position, radius });
const turnstile = (x: number, y: number): ObstacleDef => ({
  type: "chain",
  points: [
    [x, y - 0.8],
    [x, y + 0.8],
  ],
  radius: 0.07,
  pivot: [x, y],
  hinge: { inertia: 0.05, damping: 0.04 },
});

export const holes: readonly Hole[] = [
  {
    name: "Dogleg",
    par: 2,
    hint: "Bank off the slanted wall. Sand stops a ball quickly.",
    layout: {
      tee: [1.8, 1.5],
      cup: [7.4, 11],
      obstacles: [
        block(3.6, 0, 9, 8.6),
        polygon([0, 9.2], [3.8, 13], [0, 13]),
        { ...disc([5.6, 9.6], 0.8), zone: sand },
        { ...block(4.8, 12, 7.6, 12.9, 0.4), zone: sand },
      ],
    },
  },
  {
    name: "Hillside",
    par: 3,
    hint: "Chevrons point downhill. Aim above where you want to go.",
    layout: {
      tee: [7.2, 1.3],
      cup: [7.2, 11.6],
      obstacles: [
        { ...block(2.4, 3, 9, 6.2), zone: { gravity: [-3, 0] } },
        { ...block(0, 7, 6, 9.6), zone: { gravity: [3, 0] } },
        { ...block(0.2, 3, 2.2, 6.2, 0.6), zone: sand },
        block(6, 6.4, 9, 6.8),
        { ...block(6.3, 7.2, 8.8, 9.6, 0.6), zone: sand },
        disc([4.6, 11.2], 0.45),
      ],
    },
  },
  {
    name: "Crosswind",
    par: 3,
    hint: "The wind bends a slow ball most. A ball that stops in the water costs a stroke.",
    layout: {
      tee: [2, 1.2],
      cup: [7, 11.6],
      obstacles: [
        { ...block(0, 2.6, 9, 7), zone: wind([1, 0]) },
        { ...block(3.4, 7.2, 8.9, 10, 1), zone: water },
        { ...disc([1, 11.9], 0.9), zone: sand },
        disc([4, 4.8], 0.5),
      ],
    },
  },
  {
    name: "Turnstiles",
    par: 4,
    hint: "The bars turn freely, and take some of the ball's speed.",
    layout: {
      tee: [1.3, 1.9],
      cup: [7.6, 11.2],
      obstacles: [
        block(0, 3.8, 6.2, 4.3),
        block(2.8, 8.6, 9, 9.1),
        polygon([9, 0], [9, 3.2], [5.8, 0]),
        polygon([9, 5.4], [9, 8.6], [5.8, 8.6]),
        polygon([0, 4.3], [3.2, 4.3], [0, 7.5]),
        polygon([0, 9.8], [3.2, 13], [0, 13]),
        turnstile(4.5, 6.45),
        turnstile(5, 11.1),
        { ...block(2.6, 2.7, 5.4, 3.7, 0.45), zone: sand },
      ],
    },
  },
  {
    name: "Windmill",
    par: 3,
    hint: "The dotted line follows the sails. Putt when it is clear.",
    layout: "mini-golf",
  },
];

/** `read` gives the file of a built-in scene. */
export async function worldOf(
  { layout }: Hole,
  read: (name: string) => Promise<Uint8Array>,
): Promise<World> {
  if (typeof layout === "string") return load(await read(layout));
  const world = await createWorld({
    box: green,
    restitution: 0.75,
    deceleration: 2.2,
    obstacles: [
      ...layout.obstacles,
      { type: "pocket", position: layout.cup, radius: 0.3, captureSpeed: 3.5 },
    ],
  });
  world.addBall({ position: layout.tee, radius: 0.17 });
  return world;
}
