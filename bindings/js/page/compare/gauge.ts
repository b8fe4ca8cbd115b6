// A live figure, with a plot of its last seconds.
import { setText } from "../dom.js";
import { colors } from "../draw/colors.js";
import { contextOf, wipe } from "../draw/pen.js";

const plottedSeconds = 12;

export class Gauge {
  readonly #figure = document.createElement("span");
  readonly #value = document.createElement("dd");
  readonly #plot = contextOf(document.createElement("canvas"));
  readonly element = document.createElement("div");
  #samples: { time: number; value: number }[] = [];

  /** The figure is wrong when it reads otherwise than `ideal`. The plot spans at least `span`. */
  constructor(
    name: string,
    private readonly format: (value: number) => string,
    private readonly ideal: number,
    private readonly span: number,
  ) {
    this.#value.append(this.#figure, this.#plot.canvas);
    this.element.append(
      Object.assign(document.createElement("dt"), { textContent: name }),
      this.#value,
    );
  }

  add(time: number, value: number): void {
    this.#samples.push({ time, value });
    while ((this.#samples[0]?.time ?? time) < time - plottedSeconds) this.#samples.shift();
  }

  draw(): void {
    const { time: now, value: latest } = this.#samples.at(-1) ?? { time: 0, value: this.ideal };
    const isWrong = (value: number): boolean => this.format(value) !== this.format(this.ideal);
    setText(this.#figure, this.format(latest));
    this.#value.classList.toggle("wrong", isWrong(latest));

    const plot = this.#plot;
    const [width, height] = wipe(plot);
    const values = this.#samples.map(({ value }) => value);
    const least = Math.min(Math.max(this.ideal - this.span, 0), ...values);
    const most = Math.max(this.ideal + this.span, ...values);
    plot.beginPath();
    for (const { time, value } of this.#samples) {
      const x = (width * (time - Math.max(now - plottedSeconds, 0))) / plottedSeconds;
      plot.lineTo(x, 2 + ((height - 4) * (most - value)) / (most - least));
    }
    plot.strokeStyle =
      isWrong(Math.min(...values)) || isWrong(Math.max(...values)) ? colors.bad : colors.good;
    plot.lineWidth = 1.5;
    plot.stroke();
  }
}
