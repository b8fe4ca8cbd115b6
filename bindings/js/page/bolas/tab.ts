// Bolas on the page: aiming, the scoreboard, and replays.
import {
  byId,
  choices,
  element,
  grouped,
  markChosen,
  onClick,
  setPressed,
  setText,
} from "../dom.js";
import { Pen } from "../draw/pen.js";
import { damaged, type Fields, share } from "../link.js";
import { complain, dismiss, tellIfOtherPhysics, tellIfSame } from "../message.js";
import { setAddress, type Tab, Turns } from "../tab.js";
import { minus } from "../vectors.js";
import { launcher } from "./field.js";
import { Game, points, type Shot, sizes } from "./game.js";
import { type Level, levels } from "./levels.js";
import { Painter } from "./painter.js";
import { type Preview, previewOf } from "./preview.js";
import { bestScore, recordScore } from "./records.js";
import { checkedLevel, fieldsOf, type Replay, replayIn } from "./replay.js";
import { Sound } from "./sound.js";

/** In radians from straight up. */
const widestAim = 1.4;
const keyTurn = { coarse: 0.02, fine: 0.002 };
const replayAimSeconds = 0.8;
/** Once nothing is lit, the rest of a turn is mostly waiting. */
const hurry = { afterSeconds: 0.6, rate: 3 };

export class BolasTab implements Tab {
  readonly #pen = new Pen(element("#field", HTMLCanvasElement));
  readonly #painter = new Painter(this.#pen);
  readonly #sound = new Sound();
  readonly #starts = new Turns();
  readonly #sizeButtons = choices(byId("shots"), sizes, (_, size) => {
    this.#choose(size);
  });
  readonly #levelButtons = choices(
    byId("levels"),
    levels.map((_, index) => ({ name: String(index + 1) })),
    (_, index) => this.#play(index + 1),
  );
  #game: Game | undefined;
  #level = 1;
  #replay: Replay | undefined;
  #size = 1;
  #angle = 0;
  #preview: { key: string; preview: Preview } | undefined;
  /** Since the last shot, lit ball or end of a turn. */
  #quietSeconds = 0;

  readonly keys = {
    " ": (event: KeyboardEvent): void => {
      if (!event.repeat) this.#shoot();
    },
    arrowleft: (event: KeyboardEvent): void => {
      this.#turn(-1, event);
    },
    arrowright: (event: KeyboardEvent): void => {
      this.#turn(1, event);
    },
    1: (): void => {
      this.#choose(0);
    },
    2: (): void => {
      this.#choose(1);
    },
    3: (): void => {
      this.#choose(2);
    },
    r: (): Promise<void> => this.#play(this.#level),
    m: (): void => {
      setPressed(byId("sound"), (this.#sound.isOn = !this.#sound.isOn));
    },
  };

  constructor() {
    onClick(byId("retry"), this.keys.r);
    onClick(byId("sound"), this.keys.m);
    onClick(byId("go-on"), () => this.#play(this.#nextLevel()));
    onClick(
      byId("bolas-share"),
      () => this.#game && share("bolas", fieldsOf(this.#level, this.#game)),
    );
    this.#followPointer(this.#pen.canvas);
  }

  async open(place?: string): Promise<void> {
    if (place !== undefined || !this.#game) await this.#start(checkedLevel(Number(place ?? 1)));
  }

  async replay(fields: Fields): Promise<void> {
    const replay = replayIn(fields);
    await this.#start(replay.level, replay);
    if (this.#game && this.#replay === replay)
      tellIfOtherPhysics(this.#game.world, replay.revision);
  }

  frame(seconds: number): void {
    const game = this.#game;
    if (!game) return;
    this.#quietSeconds = game.state.fuses.size > 0 ? 0 : this.#quietSeconds + seconds;
    if (game.phase() === "rolling") this.#roll(game, seconds);
    else if (game.phase() === "aiming" && this.#quietSeconds > replayAimSeconds)
      this.#replayShot(game);
    const shot = this.#nextShot(game);
    this.#painter.draw(
      game,
      seconds,
      game.phase() === "aiming"
        ? { size: shot[0], preview: this.#previewOf(game, shot) }
        : undefined,
    );
    this.#showState(game, shot[0]);
  }

  #play(level: number): Promise<void> {
    dismiss();
    setAddress(`bolas/${level}`);
    return this.#start(level);
  }

  async #start(number: number, replay?: Replay): Promise<void> {
    const isLatest = this.#starts.take();
    const level = levels[number - 1] as Level;
    const game = await Game.start(level);
    (isLatest() ? this.#game : game)?.world.dispose();
    if (!isLatest()) return;
    [this.#game, this.#level, this.#replay] = [game, number, replay];
    [this.#size, this.#quietSeconds, this.#preview] = [1, 0, undefined];
    this.#painter.start(game);
    byId("ending").hidden = true;
    setText(byId("level-hint"), level.hint);
  }

  /** A mouse aims as it hovers, and a finger as it drags. Letting go outside the field shoots nothing. */
  #followPointer(canvas: HTMLCanvasElement): void {
    let isArmed = false;
    const aim = (pointer: PointerEvent): void => {
      const [x, y] = minus(this.#pen.pointAt(pointer), launcher);
      this.#aim(Math.atan2(x, y));
    };
    canvas.addEventListener("pointermove", aim);
    canvas.addEventListener("pointerdown", (pointer) => {
      isArmed = pointer.button === 0 && this.#game?.phase() === "aiming";
      aim(pointer);
    });
    canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
      if (isArmed && document.elementFromPoint(clientX, clientY) === canvas) this.#shoot();
      isArmed = false;
    });
  }

  #aim(angle: number): void {
    this.#angle = Math.min(Math.max(angle, -widestAim), widestAim);
  }

  #turn(side: number, { shiftKey }: KeyboardEvent): void {
    this.#aim(this.#angle + side * (shiftKey ? keyTurn.fine : keyTurn.coarse));
  }

  #choose(size: number): void {
    if (this.#game?.state.stock[size]) this.#size = size;
  }

  /** Sines differ between browsers, so a shot is whole numbers. */
  #nextShot(game: Game): Shot {
    const { stock, shots } = game.state;
    if (!stock[this.#size]) this.#size = Math.max(stock.findIndex(Boolean), 0);
    const [x, y] = [
      Math.round(1e4 * Math.sin(this.#angle)) + 0,
      Math.round(1e4 * Math.cos(this.#angle)),
    ];
    return this.#replay?.shots[shots.length] ?? [this.#size, x, y];
  }

  #previewOf(game: Game, shot: Shot): Preview {
    const key = [game.state.shots.length, ...shot].join();
    if (this.#preview?.key !== key) this.#preview = { key, preview: previewOf(game, shot) };
    return this.#preview.preview;
  }

  #shoot(): void {
    this.#sound.wake();
    if (!this.#replay && this.#game?.shoot(this.#nextShot(this.#game))) this.#quietSeconds = 0;
  }

  #replayShot(game: Game): void {
    if (!this.#replay) return;
    const shot = this.#replay.shots[game.state.shots.length];
    this.#quietSeconds = 0;
    if (shot && game.shoot(shot)) return;
    // With other physics the game may have gone another way, and need shots that its sender's did not.
    if (this.#replay.revision !== game.world.physicsRevision())
      tellIfSame(game.world, this.#replay);
    else complain(damaged(`its shot ${game.state.shots.length + 1} is missing or not allowed`));
    this.#replay = undefined;
  }

  #roll(game: Game, seconds: number): void {
    for (const happening of game.advance(
      seconds * (this.#quietSeconds > hurry.afterSeconds ? hurry.rate : 1),
    )) {
      this.#painter.celebrate(happening);
      this.#sound.play(happening);
    }
    if (game.phase() === "aiming") this.#quietSeconds = 0;
    else if (game.phase() !== "rolling") this.#showEnding(game);
  }

  #nextLevel(): number {
    return this.#game?.phase() === "won" && !this.#replay
      ? (this.#level % levels.length) + 1
      : this.#level;
  }

  #showEnding(game: Game): void {
    const [isWon, spare, { score }] = [game.phase() === "won", game.shotsLeft(), game.state];
    const isBest = isWon && !this.#replay && recordScore(this.#level, score);
    const isAllWon = levels.every((_, index) => bestScore(index + 1) > 0);
    const bonus = spare > 0 ? `, with ${grouped(spare * points.spareShot)} for spare shots` : "";
    setText(
      byId("ending-title"),
      !isWon ? "Out of shots" : isAllWon && !this.#replay ? "Every level cleared!" : "Cleared!",
    );
    setText(
      byId("ending-text"),
      `${grouped(score)} points${bonus}.${isBest ? " A new best!" : ""}`,
    );
    setText(byId("go-on"), this.#replay ? "Beat it" : isWon ? "Next level" : "Try again");
    byId("ending").hidden = false;
    byId("go-on").focus();
    if (this.#replay) tellIfSame(game.world, this.#replay);
  }

  #showState(game: Game, size: number): void {
    const { score, stock } = game.state;
    setText(
      byId("level-name"),
      `${this.#replay ? "Replay: " : ""}${levels[this.#level - 1]?.name ?? ""}`,
    );
    setText(byId("score"), grouped(score));
    setText(byId("stars"), String(game.starsLeft()));
    setText(byId("best"), bestScore(this.#level) > 0 ? grouped(bestScore(this.#level)) : "–");
    this.#pen.canvas.ariaBusy = String(game.phase() === "rolling");
    markChosen(this.#levelButtons, this.#level - 1);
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
