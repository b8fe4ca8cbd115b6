// One half of the comparison: a run, its picture and its gauges.
import type { Vec } from "carom";
import { element } from "../dom.js";
import { colors } from "../draw/colors.js";
import { Pen } from "../draw/pen.js";
import { drawBox } from "../draw/scenery.js";
import type { Experiment } from "./experiments.js";
import { Gauge } from "./gauge.js";
import { energyOf, overlapping } from "./measures.js";
import type { Run } from "./runs.js";
import type { Disc } from "./stepped.js";

const trailSeconds = 1.2;

export class Side {
  readonly #pen: Pen;
  readonly #energy = new Gauge("Energy", (share) => `${(100 * share).toFixed(2)}%`, 1, 0.005);
  readonly #overlap = new Gauge("Overlap", (depth) => `${depth.toFixed(2)} radii`, 0, 0.5);
  readonly #faults: Gauge;
  readonly #countFaults: (discs: readonly Disc[]) => number;
  #sunk = new Set<Disc>();
  #trail: { time: number; position: Vec }[] = [];
  #time = 0;

  constructor(
    article: HTMLElement,
    private readonly experiment: Experiment,
    readonly run: Run,
  ) {
    this.#pen = new Pen(element(".stage canvas", HTMLCanvasElement, article));
    this.#faults = new Gauge(experiment.fault.name, String, 0, 4);
    this.#countFaults = experiment.fault.startCount();
    element("dl", HTMLElement, article).replaceChildren(
      this.#energy.element,
      this.#overlap.element,
      this.#faults.element,
    );
  }

  step(seconds: number): void {
    const { gravity, discs: start, hasTrail } = this.experiment;
    const { discs } = this.run;
    this.run.step(seconds);
    const time = (this.#time += seconds);
    const { deepest, discs: sunk } = overlapping(discs);
    this.#sunk = sunk;
    this.#energy.add(time, energyOf(discs, gravity) / energyOf(start, gravity));
    this.#overlap.add(time, deepest);
    this.#faults.add(time, this.#countFaults(discs));
    if (hasTrail && discs[0]) this.#trail.push({ time, position: [discs[0].x, discs[0].y] });
    this.#trail = this.#trail.filter((dot) => dot.time > time - trailSeconds);
  }

  draw(): void {
    const pen = this.#pen;
    const box = { min: [0, 0] as Vec, max: this.experiment.size };
    pen.begin(box);
    drawBox(pen, box);
    for (const { x, y, radius } of this.experiment.marks) {
      pen.line(
        [
          [x, y - 2.6 * radius],
          [x, y + 2.6 * radius],
        ],
        { color: colors.accent, width: 2 },
      );
    }
    for (const { time, position } of this.#trail) {
      pen.faded(0.6 * (1 - (this.#time - time) / trailSeconds), () => {
        pen.disc(position, 0.09, colors.accent);
      });
    }
    for (const { x, y, radius, color } of this.run.discs) pen.ball([x, y], radius, color);
    for (const { x, y, radius } of this.#sunk)
      pen.ring([x, y], radius, { color: colors.bad, width: 2 });
    for (const gauge of [this.#energy, this.#overlap, this.#faults]) gauge.draw();
  }
}
