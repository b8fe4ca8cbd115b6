// The scoreboard and the result of a game.
import { byId, choices, grouped, markChosen, setText } from "../dom.js";
import { type Game, points, sizes } from "./game.js";
import { levels } from "./levels.js";
import { bestScore } from "./records.js";

export interface Match {
  game: Game;
  /** From 1. */
  level: number;
  isReplay: boolean;
}

export function titleOf({ level, isReplay }: Match): string {
  return `${isReplay ? "Replay: " : ""}${levels[level - 1]?.name ?? ""}`;
}

function verdictOf({ game, isReplay }: Match): string {
  if (game.phase() === "aiming") return "The replay is over";
  if (game.phase() === "lost") return "Out of shots";
  const isAllWon = levels.every((_, index) => bestScore(index + 1) > 0);
  return isAllWon && !isReplay ? "Every level cleared!" : "Cleared!";
}

export function showResult(match: Match, isBest: boolean): void {
  const { game, isReplay } = match;
  const isWon = game.phase() === "won";
  const spare = isWon ? game.shotsLeft() * points.spareShot : 0;
  const bonus = spare > 0 ? `, with ${grouped(spare)} for spare shots` : "";
  setText(byId("ending-title"), verdictOf(match));
  setText(
    byId("ending-text"),
    `${grouped(game.state.score)} points${bonus}.${isBest ? " A new best!" : ""}`,
  );
  setText(byId("go-on"), isReplay ? "Beat it" : isWon ? "Next level" : "Try again");
  byId("ending").hidden = false;
  // Not its button, which one Space too many would press.
  byId("ending").focus();
}

export class Board {
  readonly #levelButtons: HTMLButtonElement[];
  readonly #sizeButtons: HTMLButtonElement[];

  constructor(chooseLevel: (level: number) => unknown, chooseSize: (size: number) => unknown) {
    const numbers = levels.map((_, index) => ({ name: String(index + 1) }));
    this.#levelButtons = choices(byId("levels"), numbers, (_, index) => chooseLevel(index + 1));
    this.#sizeButtons = choices(byId("shots"), sizes, (_, size) => chooseSize(size));
  }

  show(match: Match, size: number): void {
    const { game, level, isReplay } = match;
    const { score, stock } = game.state;
    setText(byId("level-name"), titleOf(match));
    setText(byId("level-hint"), levels[level - 1]?.hint ?? "");
    setText(byId("score"), grouped(score));
    setText(byId("stars"), String(game.starsLeft()));
    setText(byId("best"), bestScore(level) > 0 ? grouped(bestScore(level)) : "–");
    setText(byId("retry"), isReplay ? "Replay" : "Retry");
    byId("field").ariaBusy = String(game.phase() === "rolling");
    markChosen(this.#levelButtons, level - 1);
    this.#levelButtons.forEach((button, index) =>
      button.classList.toggle("won", bestScore(index + 1) > 0),
    );
    markChosen(this.#sizeButtons, size);
    this.#sizeButtons.forEach((button, index) => {
      setText(button, `${sizes[index]?.name ?? ""} × ${stock[index] ?? 0}`);
      button.disabled = !stock[index];
    });
  }
}
