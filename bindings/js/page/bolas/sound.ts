// Clicks for hits, and a rising scale for a chain of bursts.
import { Shelf } from "../shelf.js";
import type { Happening } from "./game.js";

const pentatonic = [0, 2, 4, 7, 9];
const highestStep = 15;
const secondsBetweenClicks = 0.03;

export class Sound {
  readonly #settings = new Shelf<boolean>("sound");
  #context: AudioContext | undefined;
  #lastClick = 0;

  get isOn(): boolean {
    return this.#settings.get("on") ?? true;
  }

  set isOn(isOn: boolean) {
    this.#settings.set("on", isOn);
  }

  /** Browsers allow sound only after a press. */
  wake(): void {
    if (this.isOn) this.#context ??= new AudioContext();
  }

  play(happening: Happening): void {
    const now = this.#context?.currentTime ?? 0;
    if (happening.type === "hit" && now > this.#lastClick + secondsBetweenClicks) {
      this.#lastClick = now;
      this.#tone(900 + 40 * happening.speed, Math.min(happening.speed / 100, 0.08), 0.03);
    } else if (happening.type === "burst") {
      const step = Math.min(happening.chain - 1, highestStep);
      const pitch = 262 * 2 ** (Math.floor(step / 5) + (pentatonic[step % 5] ?? 0) / 12);
      this.#tone(pitch, 0.07, 0.25);
      if (happening.piece.hasStar) this.#tone(1.5 * pitch, 0.09, 0.7);
    }
  }

  #tone(frequency: number, loudness: number, seconds: number): void {
    const context = this.#context;
    if (!context || !this.isOn) return;
    const [tone, volume] = [
      new OscillatorNode(context, { frequency }),
      new GainNode(context, { gain: loudness }),
    ];
    volume.gain.setTargetAtTime(0, context.currentTime, seconds / 5);
    tone.connect(volume).connect(context.destination);
    tone.start();
    tone.stop(context.currentTime + seconds);
  }
}
