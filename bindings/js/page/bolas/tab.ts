// Bolas on the page: its turns, its levels and its replays.
import { byId, element, onClick, setPressed } from "../dom.js";
import { Pen } from "../draw/pen.js";
import { damaged, isPacked, pack, share, unpack } from "../link.js";
import { complain, tellIfOtherPhysics, tellIfSame } from "../message.js";
import { Shelf } from "../shelf.js";
import type { Go, Loaded, Tab } from "../tab.js";
import { Aim } from "./aim.js";
import { Board, type Match, showResult, titleOf } from "./board.js";
import { Game, type Shot } from "./game.js";
import { type Level, levels } from "./levels.js";
import { Painter } from "./painter.js";
import { type Preview, previewOf } from "./preview.js";
import { recordScore } from "./records.js";
import { checkedLevel, fieldsOf, type Replay, replayIn } from "./replay.js";
import { Sound } from "./sound.js";

const replayAimSeconds = 0.8;
/** Once nothing is lit, the rest of a turn is mostly waiting. */
const hurry = { afterSeconds: 0.6, rate: 3 };

interface Playing extends Match {
  place: string;
  replay: Replay | undefined;
  /** Its result has been shown. */
  isOver: boolean;
}

/** A place is a level's number or a link's. */
export class BolasTab implements Tab {
  readonly firstPlace = "1";
  readonly #pen = new Pen(element("#field", HTMLCanvasElement));
  readonly #painter = new Painter(this.#pen);
  readonly #sound = new Sound();
  readonly #board = new Board(
    (level) => this.#chooseLevel(level),
    (size) => {
      this.#chooseSize(size);
    },
  );
  readonly #aim = new Aim(this.#pen, {
    isReady: () => this.#playing?.game.phase() === "aiming",
    pull: () => {
      this.#shoot();
    },
  });
  /** The latest game of each level. */
  readonly #games = new Shelf<{ shots: Shot[]; isOver: boolean }>("bolas", true);
  #playing: Playing | undefined;
  #size = 1;
  #preview: { key: string; preview: Preview } | undefined;
  /** Since the last shot, lit ball or end of a turn. */
  #quietSeconds = 0;

  readonly keys = {
    " ": (): void => {
      this.#shoot();
    },
    enter: (): Promise<void> | undefined => this.#goOn(),
    arrowleft: ({ shiftKey }: KeyboardEvent): void => {
      this.#turn(-1, shiftKey);
    },
    arrowright: ({ shiftKey }: KeyboardEvent): void => {
      this.#turn(1, shiftKey);
    },
    1: (): void => {
      this.#chooseSize(0);
    },
    2: (): void => {
      this.#chooseSize(1);
    },
    3: (): void => {
      this.#chooseSize(2);
    },
    r: (): Promise<void> | undefined => this.#playing && this.#startAnew(this.#playing.place),
    m: (): void => {
      this.#sound.isOn = !this.#sound.isOn;
    },
  };

  constructor(private readonly go: Go) {
    onClick(byId("retry"), this.keys.r);
    onClick(byId("sound"), this.keys.m);
    onClick(byId("go-on"), this.keys.enter);
    onClick(byId("bolas-share"), () => this.#share());
  }

  load(place: string): Promise<Loaded> {
    return this.#prepare(place, this.#games.get(place)?.shots ?? []);
  }

  shelve(): void {
    if (!this.#playing || this.#playing.isReplay) return;
    const { place, game, isOver } = this.#playing;
    const shots = [...game.state.shots];
    this.#games.set(place, shots.length > 0 ? { shots, isOver } : undefined);
  }

  frame(seconds: number): void {
    const playing = this.#playing;
    if (!playing) return;
    const { game } = playing;
    this.#quietSeconds = game.state.fuses.size > 0 ? 0 : this.#quietSeconds + seconds;
    if (game.phase() === "rolling") this.#roll(game, seconds);
    else if (!playing.isOver && this.#quietSeconds > replayAimSeconds) this.#replayShot(playing);
    if (!playing.isOver && ["won", "lost"].includes(game.phase())) this.#end(playing);
    const shot = this.#nextShot(playing);
    const isAiming = game.phase() === "aiming" && !playing.isOver && !this.#aim.isCancelling;
    const aim = isAiming ? { size: shot[0], preview: this.#previewOf(game, shot) } : undefined;
    this.#painter.draw(game, seconds, aim);
    this.#board.show(playing, shot[0]);
    setPressed(byId("sound"), this.#sound.isOn);
  }

  /** The game goes on after `shots`. */
  async #prepare(place: string, shots: readonly Shot[]): Promise<Loaded> {
    const replay = isPacked(place) ? replayIn(await unpack(place)) : undefined;
    const level = replay?.level ?? checkedLevel(Number(place));
    const game = await Game.start(levels[level - 1] as Level);
    for (const shot of shots) if (game.shoot(shot)) game.advance(Infinity);
    const playing = { place, game, level, replay, isReplay: replay !== undefined, isOver: false };
    const show = (): void => {
      this.#playing?.game.world.dispose();
      this.#playing = playing;
      [this.#size, this.#quietSeconds, this.#preview] = [1, 0, undefined];
      this.#aim.disarm();
      this.#painter.start(game);
      byId("ending").hidden = true;
      if (replay) tellIfOtherPhysics(game.world, replay.revision);
      this.frame(0);
    };
    return { title: titleOf(playing), show };
  }

  /** After any choice the next thing to do is to shoot, so Space must not press a button again. */
  #focusField(): void {
    this.#pen.canvas.focus({ preventScroll: true });
  }

  #startAnew(place: string): Promise<void> {
    this.#focusField();
    return this.go(place, { load: () => this.#prepare(place, []) });
  }

  /** A game that was left unfinished goes on. */
  #chooseLevel(level: number): Promise<void> {
    const place = String(level);
    this.shelve();
    this.#focusField();
    return this.#games.get(place)?.isOver ? this.#startAnew(place) : this.go(place);
  }

  #goOn(): Promise<void> | undefined {
    if (!this.#playing?.isOver) return undefined;
    const { game, level, isReplay } = this.#playing;
    const movesOn = game.phase() === "won" && !isReplay;
    return this.#chooseLevel(movesOn ? (level % levels.length) + 1 : level);
  }

  #chooseSize(size: number): void {
    this.#focusField();
    if (this.#playing?.game.state.stock[size]) this.#size = size;
  }

  #turn(side: number, isFine: boolean): void {
    if (!this.#playing?.isOver) this.#focusField();
    this.#aim.turn(side, isFine);
  }

  #nextShot({ game, replay }: Playing): Shot {
    const { stock, shots } = game.state;
    if (!stock[this.#size]) this.#size = Math.max(stock.findIndex(Boolean), 0);
    return replay?.shots[shots.length] ?? [this.#size, ...this.#aim.direction];
  }

  #previewOf(game: Game, shot: Shot): Preview {
    const key = [game.state.shots.length, ...shot].join();
    if (this.#preview?.key !== key) this.#preview = { key, preview: previewOf(game, shot) };
    return this.#preview.preview;
  }

  #shoot(): void {
    const playing = this.#playing;
    this.#sound.wake();
    if (playing?.isReplay === false && playing.game.shoot(this.#nextShot(playing)))
      this.#quietSeconds = 0;
  }

  #replayShot(playing: Playing): void {
    const { game, replay } = playing;
    if (!replay) return;
    const shot = replay.shots[game.state.shots.length];
    this.#quietSeconds = 0;
    if (shot && game.shoot(shot)) return;
    this.#end(playing);
    // With other physics the game may have gone another way, and need shots that its sender's did not.
    if (replay.revision === game.world.physicsRevision())
      complain(damaged(`its shot ${game.state.shots.length + 1} is missing or not allowed`));
  }

  #roll(game: Game, seconds: number): void {
    const rate = this.#quietSeconds > hurry.afterSeconds ? hurry.rate : 1;
    for (const happening of game.advance(seconds * rate)) {
      this.#painter.celebrate(happening);
      this.#sound.play(happening);
    }
    if (game.phase() === "aiming") this.#quietSeconds = 0;
  }

  #end(playing: Playing): void {
    const { game, level, replay } = playing;
    playing.isOver = true;
    showResult(playing, game.phase() === "won" && !replay && recordScore(level, game.state.score));
    if (replay) tellIfSame(game.world, replay);
  }

  async #share(): Promise<void> {
    if (!this.#playing) return;
    const { place, level, game, isReplay } = this.#playing;
    await share({ tab: "bolas", place: isReplay ? place : await pack(fieldsOf(level, game)) });
  }
}
