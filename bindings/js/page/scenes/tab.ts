// The built-in scenes and the user's own, with their controls.
import { type BallId, load, type Vec, type World, type WorldEvent } from "carom";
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
import { type Fields, revisionIn, share } from "../link.js";
import { complain, dismiss, tell, tellIfOtherPhysics, tellIfSame } from "../message.js";
import { type Tab, Turns } from "../tab.js";
import { dot, length, minus, moved, scaled } from "../vectors.js";
import { Grab } from "./grab.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import {
  builtIn,
  builtInNames,
  fieldsOf,
  fromFile,
  replayIn,
  type Source,
  sourceIn,
} from "./source.js";

const firstScene = "turning-gravity";
/** The scene's own line tells of keys that only the desktop sandbox has. */
const pinballLine = "A pinball table: throw the ball. The flippers work in the desktop sandbox";
const slowRate = 1 / 8;
const pulls: { name: string; label: string; way: Vec }[] = [
  { name: "Off", label: "No gravity", way: [0, 0] },
  { name: "↓", label: "Down", way: [0, -1] },
  { name: "←", label: "Left", way: [-1, 0] },
  { name: "↑", label: "Up", way: [0, 1] },
  { name: "→", label: "Right", way: [1, 0] },
];

/** A scene, and all that is forgotten when another is opened. */
interface Shown {
  source: Source;
  player: Player;
  picture: Picture;
  grab?: Grab | undefined;
  picked?: number;
  hit?: WorldEvent | undefined;
  /** While the next collision is sought: the time at which the search gives up. */
  seeksUntil?: number | undefined;
}

/** Real time, unless the scene's units are far from seconds. */
function naturalRate(world: World): number {
  const duration = world.duration();
  return duration === 0 || (duration >= 0.5 && duration <= 600) ? 1 : duration / 10;
}

export class ScenesTab implements Tab {
  readonly #pen = new Pen(element("#scene-canvas", HTMLCanvasElement));
  readonly #list = element("#scene-list", HTMLSelectElement);
  readonly #pullButtons = choices(byId("gravity"), pulls, (_, index) => {
    this.#pull(index);
  });
  readonly #loads = new Turns();
  #shown: Shown | undefined;
  #isPaused = false;
  #isSlow = false;

  readonly keys = {
    " ": (): void => {
      this.#pause(!this.#isPaused);
    },
    n: (): void => {
      this.#seekHit();
    },
    s: (): void => {
      this.#isSlow = !this.#isSlow;
    },
    r: (): void => {
      this.#restart();
    },
    g: (): void => {
      this.#pull((this.#currentPull() + 1) % pulls.length);
    },
    b: (event: KeyboardEvent): void => {
      this.#pick(event.shiftKey ? -1 : 1);
    },
    arrowleft: (): void => {
      this.#push([-1, 0]);
    },
    arrowright: (): void => {
      this.#push([1, 0]);
    },
    arrowup: (): void => {
      this.#push([0, 1]);
    },
    arrowdown: (): void => {
      this.#push([0, -1]);
    },
  };

  constructor() {
    onClick(byId("pause"), this.keys[" "]);
    onClick(byId("next"), this.keys.n);
    onClick(byId("slow"), this.keys.s);
    onClick(byId("restart"), this.keys.r);
    onClick(byId("scene-share"), () => this.#share());
    this.#pullButtons.forEach((button, index) => (button.ariaLabel = pulls[index]?.label ?? null));
    this.#followList(this.#list);
    this.#followPointer(this.#pen.canvas);
  }

  async open(name?: string): Promise<void> {
    if (name !== undefined || !this.#shown) await this.#load(builtIn(name ?? firstScene));
  }

  openFile(file: File): Promise<void> {
    return this.#load(fromFile(file));
  }

  replay(fields: Fields): Promise<void> {
    return this.#load(sourceIn(fields), fields);
  }

  frame(seconds: number): void {
    const shown = this.#shown;
    if (!shown) return;
    try {
      this.#advance(shown, seconds);
    } catch (problem) {
      this.#pause(true);
      complain(problem);
    }
    shown.picture.draw();
    const marked = shown.grab?.ball ?? shown.picked;
    if (marked !== undefined) shown.picture.markBall(marked);
    if (shown.hit) shown.picture.markHit(shown.hit);
    this.#showState(shown);
  }

  async #load(pending: Promise<Source>, link?: Fields): Promise<void> {
    const isLatest = this.#loads.take();
    const [source, names] = await Promise.all([pending, builtInNames()]);
    const player = new Player(await load(source.bytes, { name: source.name }), tellIfSame);
    let unused: Player | undefined = player;
    try {
      const revision = link && revisionIn(link);
      player.restart(link && replayIn(link, player.world));
      if (!isLatest()) return;
      unused = this.#shown?.player;
      this.#show({ source, player, picture: new Picture(this.#pen, player.world) }, names);
      if (revision !== undefined) tellIfOtherPhysics(player.world, revision);
    } finally {
      unused?.dispose();
    }
  }

  #show(shown: Shown, names: string[]): void {
    const { source, player, picture } = (this.#shown = shown);
    this.#isPaused = false;
    const options = names.map(
      (name) => new Option(name, name, false, source.isBuiltIn && name === source.name),
    );
    if (!source.isBuiltIn)
      options.unshift(Object.assign(new Option(source.name, "", true, true), { disabled: true }));
    this.#list.replaceChildren(...options);
    setText(
      byId("description"),
      source.isBuiltIn && source.name === "pinball" ? pinballLine : player.world.description(),
    );
    const { cloth, deceleration } = picture.definition;
    for (const button of this.#pullButtons)
      button.disabled = cloth !== undefined || deceleration > 0;
  }

  /** After a choice by the pointer, letters belong to the page again, and not to the list. */
  #followList(list: HTMLSelectElement): void {
    let isByPointer = false;
    list.addEventListener("pointerdown", () => (isByPointer = true));
    list.addEventListener("blur", () => (isByPointer = false));
    list.addEventListener("change", () => {
      location.hash = `scenes/${list.value}`;
      if (isByPointer) list.blur();
    });
  }

  #followPointer(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("pointerdown", (pointer) => {
      const shown = this.#shown;
      const ball = shown?.picture.ballAt(pointer);
      if (!shown || shown.grab || ball === undefined || pointer.button !== 0) return;
      canvas.setPointerCapture(pointer.pointerId);
      this.#pause(false);
      shown.grab = new Grab(ball, pointer, this.#pen, shown.player);
    });
    canvas.addEventListener("pointermove", (pointer) => {
      const { grab, picture } = this.#shown ?? {};
      if (grab?.press.pointerId === pointer.pointerId) grab.move(pointer);
      canvas.style.cursor = grab
        ? "grabbing"
        : picture?.ballAt(pointer) === undefined
          ? ""
          : "grab";
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, (pointer) => {
        const shown = this.#shown;
        const grab = shown?.grab;
        if (!shown || grab?.press.pointerId !== pointer.pointerId) return;
        shown.grab = undefined;
        if (type === "pointerup") grab.release(pointer, this.#rate(shown));
      });
    }
  }

  #rate({ player }: Shown): number {
    return naturalRate(player.world) * (this.#isSlow ? slowRate : 1);
  }

  #advance(shown: Shown, seconds: number): void {
    const { player, seeksUntil } = shown;
    if (seeksUntil !== undefined) {
      const left = seeksUntil - player.world.time();
      shown.hit = player.advance(Math.min(left, naturalRate(player.world)), true);
      if (shown.hit) shown.seeksUntil = undefined;
      else if (left < naturalRate(player.world)) {
        shown.seeksUntil = undefined;
        tell("No collision is coming soon. Throw a ball.");
      }
    } else if (!this.#isPaused) {
      shown.grab?.hold(shown.picture, seconds, this.#rate(shown));
      player.advance(seconds * this.#rate(shown));
    }
  }

  #showState({ player, picture, hit }: Shown): void {
    const { world } = player;
    const { ball, wall, obstacle } = world.collisionCounts();
    const time = `${player.isReplaying() ? "Replay · " : ""}t = ${world.time().toPrecision(hit ? 9 : 4)}`;
    const totals = `${grouped(ball + wall + obstacle)} collisions · energy ${world.energy().toPrecision(6)}`;
    setText(byId("readout"), `${time} · ${hit ? picture.describe(hit) : totals}`);
    setText(byId("pause"), this.#isPaused ? "Play" : "Pause");
    setPressed(byId("slow"), this.#isSlow);
    markChosen(this.#pullButtons, this.#currentPull());
  }

  #pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    if (this.#shown) this.#shown.hit = this.#shown.seeksUntil = undefined;
  }

  #seekHit(): void {
    this.#pause(true);
    const world = this.#shown?.player.world;
    if (this.#shown && world) this.#shown.seeksUntil = world.time() + 20 * naturalRate(world);
  }

  #restart(): void {
    dismiss();
    this.#pause(this.#isPaused);
    this.#shown?.player.restart();
  }

  #currentPull(): number {
    const gravity = this.#shown?.player.world.gravity() ?? [0, 0];
    return length(gravity) === 0
      ? 0
      : pulls.findIndex(({ way }) => dot(gravity, way) > 0.99 * length(gravity));
  }

  /** Gravity is as strong as the scene's own, or else takes a ball across in about two seconds. */
  #pull(index: number): void {
    const way = pulls[index]?.way;
    if (!this.#shown || !way || this.#pullButtons[index]?.disabled) return;
    const { player, picture } = this.#shown;
    const { gravity } = picture.definition;
    const strength = length(gravity) || sizeOf(picture) / 2 / naturalRate(player.world) ** 2;
    player.edit(undefined, moved(scaled(gravity, 0), way, strength));
  }

  #pick(step: number): void {
    const count = this.#shown?.player.balls.length;
    if (this.#shown && count)
      this.#shown.picked = ((this.#shown.picked ?? Math.min(-step, 0)) + step + count) % count;
  }

  #push(way: Vec): void {
    if (this.#shown?.picked === undefined) this.#pick(1);
    if (this.#shown?.picked === undefined) return;
    const { player, picture, picked } = this.#shown;
    const velocity = player.world.velocity(player.balls[picked] as BallId);
    player.edit(picked, moved(velocity, way, sizeOf(picture) / 4 / naturalRate(player.world)));
  }

  async #share(): Promise<void> {
    if (!this.#shown) return;
    const { source, player } = this.#shown;
    const replay = player.replay();
    // A replay that is passed on keeps the revision that recorded it.
    const fields = { revision: player.world.physicsRevision(), ...fieldsOf(source, replay) };
    await share("scenes", source.isBuiltIn && !replay ? source.name : fields);
  }
}

function sizeOf({ bounds }: Picture): number {
  return length(minus(bounds.max, bounds.min));
}
