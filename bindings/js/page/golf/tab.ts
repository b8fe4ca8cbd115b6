// Mini golf on the page: its turns and its round.
import { load } from "carom";
import { byId, element, onClick } from "../dom.js";
import { Pen } from "../draw/pen.js";
import { damaged } from "../link.js";
import { tell } from "../message.js";
import { builtIn } from "../scenes/source.js";
import { Shelf } from "../shelf.js";
import type { Go, Loaded, Tab } from "../tab.js";
import { minus } from "../vectors.js";
import { Card } from "./card.js";
import { Game, type Phase, type State } from "./game.js";
import { type Hole, holes, worldOf } from "./holes.js";
import { drawHole } from "./painter.js";
import { Putter } from "./putter.js";

interface Playing {
  number: number;
  hole: Hole;
  game: Game;
  /** In the last frame. */
  phase?: Phase;
}

interface Left {
  snapshot: Uint8Array;
  state: State;
}

const isOver = (phase?: Phase): boolean => phase === "holed" || phase === "pickedUp";

/** A place is a hole's number. */
export class GolfTab implements Tab {
  readonly firstPlace = "1";
  readonly #pen = new Pen(element("#green", HTMLCanvasElement));
  readonly #putter = new Putter(this.#pen, () => {
    this.#putt();
  });
  readonly #card = new Card((number) => this.#goTo(number));
  /** Each hole that has been begun in this round. */
  readonly #games = new Shelf<Left>("golf", true);
  #playing: Playing | undefined;

  readonly keys = {
    " ": (): void => {
      this.#putt();
    },
    enter: (): Promise<void> | undefined => this.#goOn(),
    arrowleft: (event: KeyboardEvent): void => {
      this.#putter.turn(this.#step(event));
    },
    arrowright: (event: KeyboardEvent): void => {
      this.#putter.turn(-this.#step(event));
    },
    arrowup: (event: KeyboardEvent): void => {
      this.#putter.strengthen(this.#step(event));
    },
    arrowdown: (event: KeyboardEvent): void => {
      this.#putter.strengthen(-this.#step(event));
    },
    escape: (): void => {
      this.#putter.cancel();
    },
    r: (): Promise<void> | undefined => this.#playing && this.#startAnew([this.#playing.number]),
  };

  constructor(private readonly go: Go) {
    onClick(byId("golf-retry"), this.keys.r);
    onClick(byId("next-hole"), this.keys.enter);
    onClick(byId("new-round"), () => this.#startRound());
  }

  load(place: string): Promise<Loaded> {
    return this.#prepare(place, this.#games.get(place));
  }

  shelve(): void {
    if (!this.#playing) return;
    const {
      number,
      game: { world, state },
    } = this.#playing;
    this.#games.set(
      String(number),
      state.strokes > 0 ? { snapshot: world.save(), state } : undefined,
    );
  }

  frame(seconds: number): void {
    const playing = this.#playing;
    if (!playing) return;
    const { number, hole, game } = playing;
    if (!isOver(playing.phase) && game.advance(seconds)) tell("In the water. That costs a stroke.");
    const phase = game.phase();
    if (phase === "aiming" && playing.phase !== phase)
      this.#putter.reset(minus(game.cup, game.world.position(game.ball)));
    if (isOver(phase) && !isOver(playing.phase)) {
      this.#card.write(number, game.state.strokes);
      this.#card.showResult(number, hole, game);
    }
    playing.phase = phase;
    // The world stands between frames, so a putt is played at the instant of the preview on show.
    const isAiming = phase === "aiming" && !this.#putter.isCancelling;
    drawHole(this.#pen, game, isAiming ? game.preview(this.#putter.velocity) : undefined);
    this.#card.show(number, hole, game, this.#putter.power);
  }

  /** Once it is shown, the holes of `forgotten` are as if they had not been played. */
  async #prepare(place: string, left?: Left, forgotten: readonly number[] = []): Promise<Loaded> {
    const [number, hole] = [Number(place), holes[Number(place) - 1]];
    if (!hole) throw damaged(`the course has holes 1 to ${holes.length}`);
    const read = async (name: string): Promise<Uint8Array> => (await builtIn(name)).bytes;
    const game = new Game(await (left ? load(left.snapshot) : worldOf(hole, read)), left?.state);
    const show = (): void => {
      for (const each of forgotten) {
        this.#games.set(String(each), undefined);
        this.#card.write(each);
      }
      this.#playing?.game.world.dispose();
      this.#playing = { number, hole, game };
      this.#putter.cancel();
      byId("golf-ending").hidden = true;
      this.frame(0);
    };
    return { title: hole.name, show };
  }

  /** After any choice the next thing to do is to putt, so Space must not press a button again. */
  #focusGreen(): void {
    this.#pen.canvas.focus({ preventScroll: true });
  }

  #step({ shiftKey }: KeyboardEvent): number {
    if (!isOver(this.#playing?.phase)) this.#focusGreen();
    return shiftKey ? 0.1 : 1;
  }

  #putt(): void {
    // The aim is set in the first frame in which the ball lies still, and no putt comes before that.
    if (this.#playing?.phase === "aiming") this.#playing.game.putt(this.#putter.velocity);
  }

  #goTo(number: number): Promise<void> {
    this.#focusGreen();
    return this.go(String(number));
  }

  /** It shows the first of them. */
  #startAnew(numbers: readonly number[]): Promise<void> {
    const place = String(numbers[0]);
    this.#focusGreen();
    return this.go(place, { load: () => this.#prepare(place, undefined, numbers) });
  }

  #startRound(): Promise<void> {
    return this.#startAnew(holes.map((_, index) => index + 1));
  }

  #goOn(): Promise<void> | undefined {
    if (!this.#playing || !isOver(this.#playing.phase)) return undefined;
    const next = this.#card.nextAfter(this.#playing.number);
    return next === undefined ? this.#startRound() : this.#goTo(next);
  }
}
