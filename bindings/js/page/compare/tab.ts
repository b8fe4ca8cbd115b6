// The same scene in a frame-stepped loop and in carom, both shown at the chosen frame rate.
import { byId, choices, element, markChosen, onClick, setText } from "../dom.js";
import { damaged } from "../link.js";
import { type Tab, Turns } from "../tab.js";
import { type Experiment, experiments } from "./experiments.js";
import { exactRun, steppedRun } from "./runs.js";
import { Side } from "./side.js";

const frameRates = [5, 10, 15, 20, 30, 45, 60, 90, 120, 240];
const firstFrameRate = 30;

export class CompareTab implements Tab {
  readonly #slider = element("#frame-rate", HTMLInputElement);
  readonly #buttons = choices(
    byId("experiments"),
    experiments,
    ({ id }) => (location.hash = `compare/${id}`),
  );
  readonly #starts = new Turns();
  #experiment = experiments[0] as Experiment;
  #sides: Side[] = [];
  #frameSeconds = 1 / firstFrameRate;
  /** The time that has passed and is not yet a whole frame. */
  #owed = 0;
  #isPaused = false;

  readonly keys = {
    " ": (): void => {
      this.#pause(!this.#isPaused);
    },
    r: (): Promise<void> => this.#restart(),
  };

  constructor() {
    this.#slider.max = String(frameRates.length - 1);
    this.#slider.valueAsNumber = frameRates.indexOf(firstFrameRate);
    this.#slider.addEventListener("input", () => void this.#restart());
    onClick(byId("compare-pause"), this.keys[" "]);
    onClick(byId("compare-restart"), this.keys.r);
  }

  async open(id = this.#experiment.id): Promise<void> {
    const experiment = experiments.find((each) => each.id === id);
    if (!experiment) throw damaged(`there is no experiment "${id.slice(0, 60)}"`);
    this.#experiment = experiment;
    await this.#restart();
  }

  frame(seconds: number): void {
    if (!this.#isPaused) this.#owed += seconds;
    for (; this.#owed >= this.#frameSeconds; this.#owed -= this.#frameSeconds) {
      for (const side of this.#sides) side.step(this.#frameSeconds);
    }
    for (const side of this.#sides) side.draw();
  }

  async #restart(): Promise<void> {
    const isLatest = this.#starts.take();
    const experiment = this.#experiment;
    const frameRate = frameRates[this.#slider.valueAsNumber] ?? firstFrameRate;
    setText(byId("frame-rate-text"), (this.#slider.ariaValueText = String(frameRate)));
    setText(byId("question"), experiment.question);
    markChosen(this.#buttons, experiments.indexOf(experiment));
    const exact = await exactRun(experiment);
    if (!isLatest()) {
      exact.dispose();
      return;
    }
    for (const side of this.#sides) side.run.dispose();
    this.#sides = [
      new Side(byId("stepped"), experiment, steppedRun(experiment)),
      new Side(byId("exact"), experiment, exact),
    ];
    this.#frameSeconds = 1 / frameRate;
    this.#owed = 0;
    this.#pause(false);
  }

  #pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    setText(byId("compare-pause"), isPaused ? "Play" : "Pause");
  }
}
