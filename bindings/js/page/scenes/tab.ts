// The built-in scenes and the user's own, with their controls.
import { load } from "carom";
import { byId, element, isHovering, onClick, setPressed, setText } from "../dom.js";
import { Pen } from "../draw/pen.js";
import { type Fields, isPacked, pack, revisionIn, share, unpack } from "../link.js";
import { complain, dismiss, tell, tellIfOtherPhysics, tellIfSame } from "../message.js";
import { Shelf } from "../shelf.js";
import type { Go, Loaded, Tab } from "../tab.js";
import { acceptFiles, isFile, keepFile, keptFile, placeOfFile, readFile } from "./files.js";
import { GravityButtons, turnGravity } from "./gravity.js";
import { SceneList } from "./list.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { type Shelved, Showing } from "./showing.js";
import { builtIn, builtInNames, fieldsOf, replayIn, type Source, sourceIn } from "./source.js";

/** A place is a built-in scene's name, a file's or a link's. */
export class ScenesTab implements Tab {
  readonly firstPlace = "turning-gravity";
  readonly #pen = new Pen(element("#scene-canvas", HTMLCanvasElement));
  readonly #list = new SceneList((place) => this.go(place));
  readonly #gravity = new GravityButtons((way) => this.#showing?.pull(way));
  readonly #shelf = new Shelf<Shelved>("play", true);
  #showing: Showing | undefined;
  #showsForces = false;

  readonly keys = {
    " ": (): void => this.#showing?.pause(!this.#showing.isPaused),
    n: (): void => this.#showing?.seekHit(),
    s: (): void => {
      if (this.#showing) this.#showing.isSlow = !this.#showing.isSlow;
    },
    k: (): void => {
      this.#showsForces = !this.#showsForces;
    },
    r: (): void => {
      dismiss();
      this.#showing?.restart();
    },
    g: (): void => {
      if (this.#showing) turnGravity(this.#showing);
    },
    b: (event: KeyboardEvent): void => this.#showing?.pick(event.shiftKey ? -1 : 1),
    arrowleft: (): void => this.#showing?.push([-1, 0]),
    arrowright: (): void => this.#showing?.push([1, 0]),
    arrowup: (): void => this.#showing?.push([0, 1]),
    arrowdown: (): void => this.#showing?.push([0, -1]),
  };

  constructor(private readonly go: Go) {
    onClick(byId("pause"), this.keys[" "]);
    onClick(byId("next"), this.keys.n);
    onClick(byId("slow"), this.keys.s);
    onClick(byId("forces"), this.keys.k);
    onClick(byId("restart"), this.keys.r);
    onClick(byId("scene-share"), () => this.#share().catch(complain));
    acceptFiles((file) => {
      const place = placeOfFile(file.name);
      return go(place, { load: async () => this.#prepare(place, await readFile(file)) });
    });
    this.#followPointer(this.#pen.canvas);
  }

  async load(place: string): Promise<Loaded> {
    const link = isPacked(place) ? await unpack(place) : undefined;
    const source = link ? sourceIn(link) : isFile(place) ? keptFile(place) : builtIn(place);
    return this.#prepare(place, await source, link, this.#shelf.get(place));
  }

  shelve(): void {
    if (this.#showing) this.#shelf.set(this.#showing.place, this.#showing.shelved());
  }

  frame(seconds: number): void {
    const showing = this.#showing;
    if (!showing) return;
    try {
      showing.advance(seconds);
    } catch (problem) {
      showing.pause(true);
      complain(problem);
    }
    showing.draw(this.#showsForces);
    this.#showState(showing);
  }

  async #prepare(place: string, source: Source, link?: Fields, left?: Shelved): Promise<Loaded> {
    const [world, names] = await Promise.all([
      load(source.bytes, { name: source.name }),
      builtInNames(),
    ]);
    const revision = link && revisionIn(link);
    const player = new Player(world, link && replayIn(link, world), tellIfSame);
    const showing = new Showing(
      place,
      source,
      player,
      await Picture.of(this.#pen, world),
      this.#pen,
    );
    const isResumed = left !== undefined && (await showing.resume(left));
    const title = link ? `${source.name} (${player.received ? "replay" : "link"})` : source.name;
    const show = (): void => {
      this.#showing?.dispose();
      this.#showing = showing;
      if (isFile(place)) keepFile(source);
      this.#list.show(place, title, names);
      setText(byId("description"), showing.caption.description ?? world.description());
      this.#showState(showing);
      if (isResumed) tell("The scene is as you left it. Restart begins it anew.");
      else if (revision !== undefined) tellIfOtherPhysics(world, revision);
    };
    return { title, show };
  }

  #followPointer(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("pointerdown", (pointer) => {
      if (this.#showing?.press(pointer)) canvas.setPointerCapture(pointer.pointerId);
    });
    canvas.addEventListener("pointermove", (pointer) => {
      const showing = this.#showing;
      if (isHovering(pointer)) showing?.release(pointer);
      else showing?.move(pointer);
      if (showing?.isGrabbing) canvas.style.cursor = "grabbing";
      else canvas.style.cursor = showing?.picture.ballAt(pointer) === undefined ? "" : "grab";
    });
    // On the window, since the canvas may be hidden by then.
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, (pointer) => this.#showing?.release(pointer));
  }

  #showState(showing: Showing): void {
    setText(byId("readout"), showing.readout());
    setText(byId("notes"), showing.notes().join("\n"));
    setText(byId("pause"), showing.isPaused ? "Play" : "Pause");
    setPressed(byId("slow"), showing.isSlow);
    setPressed(byId("forces"), this.#showsForces);
    this.#gravity.show(showing);
  }

  async #share(): Promise<void> {
    if (!this.#showing) return;
    const { place, source, player } = this.#showing;
    // A link that is passed on as it came keeps the revision that recorded it.
    if (!player.isEdited() && !isFile(place)) return share({ tab: "scenes", place });
    const revision = player.world.physicsRevision();
    const fields = { revision, ...fieldsOf(source, player.replay()) };
    return share({ tab: "scenes", place: await pack(fields) });
  }
}
