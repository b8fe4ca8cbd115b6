// The loop that most small games have, written with care: flight is exact, bounces keep
// energy, and overlaps are mended in proportion to mass. It only lacks the instant of each hit.
import type { Vec } from "carom";

/** A disc of infinite mass is a fixed peg. */
export interface Disc {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  mass: number;
  color: string;
}

/** The box reaches from the origin to `size`, and `gravity` pulls down. */
export interface Room {
  size: Vec;
  gravity: number;
}

export function step(discs: readonly Disc[], room: Room, seconds: number): void {
  const free = discs.filter(({ mass }) => mass < Infinity);
  for (const disc of free) {
    fly(disc, room.gravity, seconds);
    keepInside(disc, room);
  }
  forEachPair(discs, collide);
  for (const disc of free) keepInside(disc, room);
}

export function forEachPair(discs: readonly Disc[], visit: (a: Disc, b: Disc) => void): void {
  for (let i = 0; i < discs.length; i++) {
    for (let j = i + 1; j < discs.length; j++) visit(discs[i] as Disc, discs[j] as Disc);
  }
}

function fly(disc: Disc, gravity: number, seconds: number): void {
  disc.x += disc.vx * seconds;
  disc.y += (disc.vy - (gravity * seconds) / 2) * seconds;
  disc.vy -= gravity * seconds;
}

function collide(a: Disc, b: Disc): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius;
  if (dx * dx + dy * dy > reach * reach) return;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const lightness = 1 / a.mass + 1 / b.mass;
  if (distance === 0 || lightness === 0) return;
  const [nx, ny] = [dx / distance, dy / distance];
  const closingSpeed = Math.max((a.vx - b.vx) * nx + (a.vy - b.vy) * ny, 0);
  for (const [disc, side] of [
    [a, -1],
    [b, 1],
  ] as const) {
    const share = side / disc.mass / lightness;
    disc.x += share * (reach - distance) * nx;
    disc.y += share * (reach - distance) * ny;
    disc.vx += share * 2 * closingSpeed * nx;
    disc.vy += share * 2 * closingSpeed * ny;
  }
}

function keepInside(disc: Disc, { size, gravity }: Room): void {
  [disc.x, disc.vx] = mirrored(disc.x, disc.vx, disc.radius, size[0] - disc.radius);
  const [y, vy] = mirrored(disc.y, disc.vy, disc.radius, size[1] - disc.radius);
  if (y === disc.y) return;
  // The height that the mirror adds is paid for in speed.
  disc.vy = Math.sign(vy) * Math.sqrt(Math.max(vy * vy - 2 * gravity * (y - disc.y), 0));
  disc.y = y;
}

function mirrored(place: number, speed: number, least: number, most: number): [number, number] {
  if (place < least) return [Math.min(2 * least - place, most), Math.abs(speed)];
  if (place > most) return [Math.max(2 * most - place, least), -Math.abs(speed)];
  return [place, speed];
}
