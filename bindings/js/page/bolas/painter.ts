// Draws a game of Bolas, with its aiming line and its sparks.
import type { Obstacle, Vec } from "carom";
import { colors } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { drawBox, drawObstacle } from "../draw/scenery.js";
import { moved, vectorAt } from "../vectors.js";
import { fenceHeight, field, launcher, type Piece } from "./field.js";
import { fuseSeconds, type Game, type Happening, sizes } from "./game.js";
import type { Preview } from "./preview.js";

/** They differ in lightness too, for eyes that confuse their hues. */
const hues = ["#ef476f", "#3d8bfd", "#2fe0b0", "#ff9f2e"];
const stoneColor = "#566074";
const shotColor = "#f4f1ea";
const tailFrames = 9;

const colorOf = ({ hue }: Piece): string => hues[hue ?? -1] ?? stoneColor;
const around = (centre: Vec, angle: number, range: number): Vec =>
  moved(centre, [Math.sin(angle), Math.cos(angle)], range);

interface Effect {
  age: number;
  lifetime: number;
  /** `share` of its life has passed. */
  draw(share: number): void;
}

export class Painter {
  #effects: Effect[] = [];
  #tail: Vec[] = [];
  #obstacles: Obstacle[] = [];

  constructor(private readonly pen: Pen) {}

  start(game: Game): void {
    this.#effects = [];
    this.#obstacles = game.world.definition().obstacles.filter(({ type }) => type !== "plane");
  }

  celebrate(happening: Happening): void {
    const { pen } = this;
    if (happening.type === "pea")
      this.#announce([launcher[0], 3], "Long chain: one more pea!", 0.5, 2.2, colors.accent);
    if (happening.type !== "burst") return;
    const { position, piece, points, chain } = happening;
    const draw = (share: number): void => {
      const spread = 1 - (1 - share) ** 3;
      pen.ring(position, piece.radius + 0.35 * spread, {
        color: colors.ink,
        width: 4 * (1 - share),
      });
      for (let spark = 0; spark < 10; spark++) {
        const place = around(
          position,
          chain + 0.63 * spark,
          piece.radius * 0.6 + spread * (spark % 2 ? 0.6 : 1),
        );
        if (piece.hasStar) this.#star(place, 0.22 * (1 - share / 2));
        else pen.disc(place, 0.1 * (1 - share), colorOf(piece));
      }
    };
    this.#effects.push({ age: 0, lifetime: piece.hasStar ? 0.9 : 0.5, draw });
    if (piece.hasStar) this.#announce(position, String(points), 0.6, 1.2, colors.accent);
    else this.#announce(position, String(points), 0.3, 0.4, colors.ink);
  }

  draw(game: Game, seconds: number, aim?: { size: number; preview: Preview }): void {
    const { pen } = this;
    pen.begin(field);
    drawBox(pen, field);
    pen.line(
      [
        [0, fenceHeight],
        [field.max[0], fenceHeight],
      ],
      { color: colors.solid, width: 2 },
    );
    pen.disc(launcher, 0.72, colors.backdrop);
    pen.ring(launcher, 0.72, { color: colors.wall, width: 2 });
    for (const obstacle of this.#obstacles) drawObstacle(pen, obstacle);
    this.#drawBalls(game, aim?.preview);
    if (aim) this.#drawAim(sizes[aim.size]?.radius ?? 0, aim.preview);
    const bursts = game.state.turn?.bursts ?? 0;
    if (bursts > 1)
      pen.text(
        [7.3, launcher[1]],
        `Chain ${bursts}`,
        Math.min(0.4 + bursts / 100, 0.7),
        colors.accent,
      );

    for (const effect of this.#effects) {
      const share = effect.age / effect.lifetime;
      pen.faded(2 * (1 - share), () => {
        effect.draw(share);
      });
      effect.age += seconds;
    }
    this.#effects = this.#effects.filter(({ age, lifetime }) => age < lifetime);
  }

  #drawBalls({ world, state }: Game, preview: Preview | undefined): void {
    const { pen } = this;
    const [positions, now] = [world.positions(), world.time()];
    world.balls().forEach((ball, index) => {
      const [position, piece] = [vectorAt(positions, index), state.pieces.get(ball)];
      if (!piece) {
        this.#drawShot(position, sizes[state.turn?.size ?? 0]?.radius ?? 0);
        return;
      }
      const { radius } = piece;
      const fuse = state.fuses.get(ball);
      if (fuse !== undefined)
        pen.faded(0.35, () => {
          pen.disc(position, radius + 0.12, colorOf(piece));
        });
      pen.ball(position, radius, colorOf(piece));
      if (fuse !== undefined)
        pen.faded(0.9 - (0.6 * (fuse - now)) / fuseSeconds, () => {
          pen.disc(position, radius, "#fff6d8");
        });
      if (preview?.lit.includes(ball))
        pen.ring(position, radius, { color: colors.ink, width: 2.5 });
      if (piece.hasStar) this.#star(position, Math.max(0.72 * radius, 0.2));
    });
    if (!state.turn) this.#tail = [];
  }

  #drawShot(position: Vec, radius: number): void {
    const { pen } = this;
    this.#tail = [...this.#tail.slice(-tailFrames), position];
    pen.faded(0.16, () => {
      pen.line(this.#tail, { color: shotColor, width: 1.6 * radius * pen.scale });
    });
    pen.ball(position, radius, shotColor);
  }

  #drawAim(radius: number, { hits, stop }: Preview): void {
    const { pen } = this;
    const path = [launcher, ...hits, ...(stop ? [stop] : [])];
    pen.line(path, { color: colors.backdrop, width: 6, dash: [0, 9] });
    pen.line(path, { color: colors.ink, width: 3.5, dash: [0, 9] });
    const [firstHit, ...laterHits] = hits;
    if (firstHit) {
      pen.faded(0.25, () => {
        pen.disc(firstHit, radius, shotColor);
      });
      pen.ring(firstHit, radius, { color: shotColor, width: 1 });
    }
    for (const corner of laterHits) pen.disc(corner, 0.08, shotColor);
    pen.ball(launcher, radius, shotColor);
  }

  #star(centre: Vec, radius: number): void {
    const corners = Array.from({ length: 11 }, (_, corner) =>
      around(centre, (corner * Math.PI) / 5, corner % 2 ? 0.45 * radius : radius),
    );
    this.pen.line(corners, { color: "#2b1c00", width: 3 });
    this.pen.polygon(corners, "#ffe873");
  }

  #announce(position: Vec, words: string, height: number, lifetime: number, color: string): void {
    const draw = (share: number): void => {
      this.pen.text(moved(position, [0, 0.5], share), words, height, color);
    };
    this.#effects.push({ age: 0, lifetime, draw });
  }
}
