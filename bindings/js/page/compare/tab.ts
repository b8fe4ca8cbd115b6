// The same scene in a frame-stepped loop and in carom, both shown at the chosen frame rate.
import { byId, choices, element, markChosen, onClick, setText } from "../dom.js";
import { damaged } from "../link.js";
import type { Go, Loaded, Tab } from "../tab.js";
import { type Experiment, experiments } from "./experiments.js";
import { exactRun, type Run, steppedRun } from "./runs.js";
import { Side } from "./side.js";

const frameRates = [5, 10, 15, 20, 30, 45, 60, 90, 120, 240];
const firstFrameRate = 30;

/** A place is `experiment` or `experiment/frameRate`. */
const placeOf = ({ id }: Experiment, frameRate = firstFrameRate): string =>
  frameRate === firstFrameRate ? id : `${id}/${frameRate}`;

export class CompareTab implements Tab {
  readonly firstPlace = placeOf(experiments[0] as Experiment);
  readonly #slider = element("#frame-rate", HTMLInputElement);
  readonly #buttons = choices(byId("experiments"), experiments, (experiment) =>
    this.go(placeOf(experiment, this.#frameRate)),
  );
  #experiment = experiments[0] as Experiment;
  #sides: Side[] = [];
  #frameRate = firstFrameRate;
  /** The time that has passed and is not yet a whole frame. */
  #owed = 0;
  #isPaused = false;

  readonly keys = {
    " ": (): void => {
      this.#pause(!this.#isPaused);
    },
    r: (): Promise<void> => {
      const place = placeOf(this.#experiment, this.#frameRate);
      return this.go(place, { load: () => this.load(place), replaces: true });
    },
  };

  constructor(private readonly go: Go) {
    this.#slider.max = String(frameRates.length - 1);
    this.#slider.addEventListener("input", () => {
      const frameRate = frameRates[this.#slider.valueAsNumber];
      void go(placeOf(this.#experiment, frameRate), { replaces: true });
    });
    onClick(byId("compare-pause"), this.keys[" "]);
    onClick(byId("compare-restart"), this.keys.r);
  }

  async load(place: string): Promise<Loaded> {
    const [id = "", rate = firstFrameRate] = place.split("/");
    const [experiment, frameRate] = [experiments.find((each) => each.id === id), Number(rate)];
    if (!experiment) throw damaged(`there is no experiment "${id.slice(0, 60)}"`);
    if (!frameRates.includes(frameRate))
      throw damaged(`the frame rates are ${frameRates.join(", ")}`);
    const exact = await exactRun(experiment);
    return {
      title: experiment.name,
      show: () => {
        this.#show(experiment, frameRate, exact);
      },
    };
  }

  frame(seconds: number): void {
    const frameSeconds = 1 / this.#frameRate;
    if (!this.#isPaused) this.#owed += seconds;
    for (; this.#owed >= frameSeconds; this.#owed -= frameSeconds) {
      for (const side of this.#sides) side.step(frameSeconds);
    }
    for (const side of this.#sides) side.draw();
  }

  #show(experiment: Experiment, frameRate: number, exact: Run): void {
    [this.#experiment, this.#frameRate, this.#owed] = [experiment, frameRate, 0];
    this.#slider.valueAsNumber = frameRates.indexOf(frameRate);
    setText(byId("frame-rate-text"), (this.#slider.ariaValueText = String(frameRate)));
    setText(byId("question"), experiment.question);
    markChosen(this.#buttons, experiments.indexOf(experiment));
    for (const side of this.#sides) side.run.dispose();
    this.#sides = [
      new Side(byId("stepped"), experiment, steppedRun(experiment)),
      new Side(byId("exact"), experiment, exact),
    ];
    this.#pause(false);
  }

  #pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    setText(byId("compare-pause"), isPaused ? "Play" : "Pause");
  }
}
