// The levels of Bolas. A replay names its level by its place here, and plays on the field that this
// file lays out: add new levels at the end, and leave these as they are.
import type { ObstacleDef, Vec } from "carom";

export interface Level {
  name: string;
  hint: string;
  seed: number;
  /** How many shots of each size the player has. */
  stock: readonly number[];
  /** Balls that are placed first. Those marked as stones never light. */
  placed?: readonly { position: Vec; radius: number; isStone?: boolean }[];
  /** Then this many are strewn, from the largest radius down to the smallest. */
  crowd: { count: number; largest: number; smallest: number };
  /** Which of the colours a ball has, by its place. */
  hue(x: number, y: number): number;
  /** The ball nearest to each of these places gets a star. */
  stars: readonly Vec[];
  obstacles?: readonly ObstacleDef[];
}

const wall = (...points: Vec[]): ObstacleDef => ({ type: "chain", points, radius: 0.1 });
const bumper = (x: number, y: number): ObstacleDef => ({
  type: "peg",
  position: [x, y],
  radius: 0.5,
  kick: 2.5,
});
const stone = (x: number, y: number, radius: number): NonNullable<Level["placed"]>[number] => ({
  position: [x, y],
  radius,
  isStone: true,
});
const distance = (x: number, y: number): number => Math.sqrt(x * x + y * y);

export const levels: readonly Level[] = [
  {
    name: "Orchard",
    hint: "Drive a ball into others of its colour, and the fire spreads.",
    seed: 1_234_577,
    stock: [1, 2, 1],
    crowd: { count: 70, largest: 0.62, smallest: 0.26 },
    hue: (x) => Math.floor(x / 3),
    stars: [
      [1.5, 7],
      [4.5, 9],
      [7.5, 6.5],
      [7, 11],
    ],
  },
  {
    name: "Layer cake",
    hint: "Fire keeps to its layer. The boulder ploughs through to the next.",
    seed: 7_654_337,
    stock: [2, 2, 1],
    crowd: { count: 95, largest: 0.5, smallest: 0.24 },
    hue: (_, y) => Math.floor((y - 4) / 2.25),
    stars: [
      [1, 5],
      [8, 7.3],
      [2, 9.5],
      [4.5, 12],
      [7.5, 11.8],
    ],
  },
  {
    name: "Bumpers",
    hint: "Bumpers add speed. A pea loves them.",
    seed: 3_141_601,
    stock: [3, 1, 1],
    crowd: { count: 80, largest: 0.5, smallest: 0.22 },
    hue: (x, y) => (x < 4.5 ? 0 : 1) + (y < 8.5 ? 0 : 2),
    stars: [
      [0.8, 6],
      [8.2, 6],
      [1, 12],
      [8, 12],
      [4.5, 11],
      [4.5, 6.5],
    ],
    obstacles: [
      bumper(2.3, 6),
      bumper(6.7, 6),
      bumper(4.5, 8.5),
      bumper(2.3, 10.8),
      bumper(6.7, 10.8),
    ],
  },
  {
    name: "The keep",
    hint: "Stones never light. Shove them aside, or bank a shot off the wall.",
    seed: 2_718_283,
    stock: [2, 2, 2],
    placed: [stone(4.5, 7.6, 0.62), stone(1, 5.2, 0.5), stone(8, 5.2, 0.5)],
    crowd: { count: 85, largest: 0.45, smallest: 0.22 },
    hue: (x, y) => (y > 8 && x > 2 && x < 7 ? 3 : x < 4.5 ? 1 : 2),
    stars: [
      [3, 9],
      [6, 9],
      [4.5, 10.5],
      [4.5, 12.3],
      [0.7, 11],
      [8.3, 11],
    ],
    obstacles: [wall([2, 10.6], [2, 8.4], [3.6, 7.6]), wall([7, 10.6], [7, 8.4], [5.4, 7.6])],
  },
  {
    name: "Planets",
    hint: "A planet stops almost anything. Set it rolling, and it lights its moons.",
    seed: 1_618_037,
    stock: [1, 1, 2],
    placed: [
      { position: [2.2, 6.4], radius: 1.1 },
      { position: [6.7, 7.8], radius: 1.3 },
      { position: [3.2, 10.9], radius: 1.2 },
    ],
    crowd: { count: 190, largest: 0.3, smallest: 0.17 },
    hue: (x: number, y: number): number => {
      const ranges = [
        distance(x - 2.2, y - 6.4),
        distance(x - 6.7, y - 7.8),
        distance(x - 3.2, y - 10.9),
        2.7,
      ];
      return ranges.indexOf(Math.min(...ranges));
    },
    stars: [
      [2.2, 6.4],
      [6.7, 7.8],
      [3.2, 10.9],
      [0.5, 9],
      [8.4, 5],
      [8, 12.3],
      [0.7, 12.4],
    ],
  },
];
