// The scorecard, and the result of a hole.
import { byId, choices, markChosen, setText } from "../dom.js";
import { Shelf } from "../shelf.js";
import type { Game } from "./game.js";
import { type Hole, holes } from "./holes.js";

const toPar = (over: number): string =>
  over === 0 ? "level par" : `${Math.abs(over)} ${over > 0 ? "over" : "under"} par`;

function verdictOf(game: Game, par: number): string {
  const { strokes } = game.state;
  if (game.phase() === "pickedUp") return "Picked up";
  if (strokes === 1) return "Hole in one!";
  return ["Eagle!", "Birdie!", "Par", "Bogey", "Double bogey"][strokes - par + 2] ?? "Holed";
}

export class Card {
  /** The strokes of each hole that has been finished in this round, by its number. */
  readonly #scores = new Shelf<number>("golf-card", true);
  readonly #buttons: HTMLButtonElement[];

  constructor(choose: (number: number) => unknown) {
    this.#buttons = choices(byId("holes"), holes, (_, index) => choose(index + 1));
  }

  /** The first after `number` that has no score, if any. */
  nextAfter(number: number): number | undefined {
    return holes
      .map((_, step) => ((number + step) % holes.length) + 1)
      .find((next) => this.#scoreOf(next) === undefined);
  }

  /** With no strokes, the hole is to be played again. */
  write(number: number, strokes?: number): void {
    this.#scores.set(String(number), strokes);
  }

  show(number: number, hole: Hole, game: Game, power: number): void {
    const phase = game.phase();
    const over = this.#overPar();
    setText(byId("hole-name"), hole.name);
    setText(byId("hole-hint"), hole.hint);
    setText(byId("par"), String(hole.par));
    setText(byId("strokes"), String(game.state.strokes));
    setText(byId("round"), over === 0 ? "±0" : `${over > 0 ? "+" : "−"}${Math.abs(over)}`);
    setText(byId("power"), `Power ${Math.ceil(100 * power - 0.01)}%`);
    byId("green").ariaBusy = String(phase === "rolling");
    markChosen(this.#buttons, number - 1);
    this.#buttons.forEach((button, index) => {
      const score = this.#scoreOf(index + 1);
      setText(button, score === undefined ? String(index + 1) : `${index + 1} (${score})`);
    });
  }

  showResult(number: number, { par }: Hole, game: Game): void {
    const { strokes } = game.state;
    const isLast = this.nextAfter(number) === undefined;
    const total = holes.reduce((sum, hole) => sum + hole.par, this.#overPar());
    const round = isLast
      ? `Your round: ${total}, ${toPar(this.#overPar())}.`
      : `You are at ${toPar(this.#overPar())}.`;
    setText(byId("golf-verdict"), verdictOf(game, par));
    setText(byId("golf-result"), `${strokes} stroke${strokes === 1 ? "" : "s"}. ${round}`);
    setText(byId("next-hole"), isLast ? "New round" : "Next hole");
    byId("golf-ending").hidden = false;
    // Not its button, which one Space too many would press.
    byId("golf-ending").focus();
  }

  #scoreOf(number: number): number | undefined {
    return this.#scores.get(String(number));
  }

  #overPar(): number {
    return holes.reduce((sum, { par }, index) => sum + (this.#scoreOf(index + 1) ?? par) - par, 0);
  }
}
