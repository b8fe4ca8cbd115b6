import { CaromError, mismatch } from "./error.js";
import {
  asNumber,
  asObject,
  asUser,
  double,
  flag,
  hash,
  list,
  orientation,
  spin,
  tensor,
  uint32,
  uint64,
  vector,
} from "./fields.js";
import { type Field, Frame } from "./frame.js";
import { isJoint } from "./handles.js";
import { isBlank, type Label, unlabelled, unlabelledSources } from "./labels.js";
import type { MeshLists } from "./mesh-lists.js";
import { type Module, utf8 } from "./module.js";
import { attachmentOf, copyOfNotes, type Notes } from "./notes.js";
import * as structs from "./structs.js";
import { ballId, jointId, obstacleId, thing } from "./structs.js";
import type * as Api from "./types.js";
import type { BallId, JointId, ObstacleId, Vec, VecLike } from "./types.js";

/** An array in a buffer of its own. Only TypeScript 5.7 and later can say `Uint8Array<ArrayBuffer>`. */
type Fresh<Typed extends Uint8Array | Float64Array> = ReturnType<Typed["slice"]>;

const abandoned = new FinalizationRegistry<() => void>((destroy) => {
  destroy();
});

const putBall = (frame: Frame, ball: unknown): number => frame.put(ballId, ball, "ball");
const putObstacle = (frame: Frame, obstacle: unknown): number =>
  frame.put(obstacleId, obstacle, "obstacle");
const putJoint = (frame: Frame, joint: unknown): number => frame.put(jointId, joint, "joint");
/** As the two arguments that C takes: the first item, and the count. */
function putList(frame: Frame, item: Field, items: unknown, place: string): number[] {
  const count = frame.put(list(item), items, place);
  return [uint32.read(frame, count + uint32.size), uint32.read(frame, count)];
}
const kindOf = (handle: unknown): "ball" | "obstacle" =>
  typeof handle === "number" && handle < 0 ? "obstacle" : "ball";
const putHandle = (frame: Frame, handle: unknown): number =>
  (kindOf(handle) === "ball" ? putBall : putObstacle)(frame, handle);

/**
 * Balls that move and collide exactly. Worlds at the same `time()`, with the same edits at the same
 * times, hold the same bits as they would in C++, however their time was sliced.
 *
 * Whatever a world returns is yours to keep. It is a copy, but for a mesh's frozen lists.
 */
export class World {
  readonly #engine: Module;
  #address: number;
  readonly #dimensions: number = 0;
  #notes: Notes;
  #meshLists: MeshLists = new Map();

  /** @internal */
  constructor(engine: Module, address: number, notes: Notes) {
    if (typeof address !== "number")
      throw new CaromError("a World comes from load() or createWorld()");
    this.#engine = engine;
    this.#address = address;
    this.#notes = notes;
    abandoned.register(this, destroyer(engine, address), this);
    this.#dimensions = this.#get(uint32, "dimensions");
  }

  /** Frees the world's memory now. Otherwise the garbage collector does so, perhaps much later. */
  dispose(): void {
    abandoned.unregister(this);
    this.#engine.call("carom_world_destroy", this.#address);
    this.#address = 0;
    this.#meshLists = new Map();
  }

  /** A world that goes on with the same bits and the same handles. */
  copy(): World {
    const copy = new World(this.#engine, this.#get(uint32, "copy"), copyOfNotes(this.#notes));
    copy.#meshLists = this.#meshLists;
    return copy;
  }

  /** Makes this world a copy of `source`, in the memory that it has: a rollback. */
  assign(source: World): void {
    if (!(source instanceof World)) throw mismatch("source", "a World", source);
    if (source.#dimensions !== this.#dimensions) {
      throw new CaromError(
        `source must have ${this.#dimensions} dimensions, not ${source.#dimensions}`,
      );
    }
    this.#call("assign", () => [source.#live()]);
    this.#notes = copyOfNotes(source.#notes);
    this.#meshLists = source.#meshLists;
  }

  /**
   * A snapshot, the contents of a `.carom` file, which `load` resumes bit for bit. An `attachment`
   * of yours takes the place of the description and of the balls' names and colours.
   */
  save(attachment?: Uint8Array | string): Fresh<Uint8Array> {
    const bytes =
      typeof attachment === "string"
        ? utf8.encoder.encode(attachment)
        : (attachment ?? attachmentOf(this.#notes, () => this.#labelled()));
    if (!ArrayBuffer.isView(bytes)) throw mismatch("attachment", "text or a Uint8Array", bytes);
    return this.#frame((frame) => {
      const copy = frame.putBytes(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
      const { first, count } = frame.borrow(
        "carom_world_save",
        this.#live(),
        copy,
        bytes.byteLength,
      );
      return this.#engine.bytes(first, count).slice();
    });
  }

  /** What a game attached to the snapshot that this world was loaded from. */
  attachment(): Uint8Array | undefined {
    return this.#notes.attachment?.slice();
  }

  /** The scene's line on what it shows, or "". */
  description(): string {
    return this.#notes.description;
  }

  /** How long the scene asks to be run. */
  duration(): number {
    return this.#notes.duration;
  }

  // Edits

  /** Takes any overlap. One deeper than 5% of a radius is eased apart, and gives no speed. */
  addBall(definition: Api.BallDef): BallId {
    const [physics, label] = unlabelled(definition, "ball");
    const ball = this.#get(ballId, "add_ball", (frame) => [
      frame.put(structs.ball, physics, "ball"),
    ]);
    this.#notes.labels.set(ball, isBlank(label) ? undefined : label);
    return ball;
  }

  /** Changes the fields that are given, and wakes the ball. A new name or colour disturbs nothing. */
  setBall(ball: BallId, changes: Partial<Api.BallDef>): void {
    const old = this.#labelOf(ball);
    const [physics, label] = unlabelled(asObject(changes, "changes"), "ball", old);
    if (Object.keys(physics).length > 0) this.#change(structs.ball, "ball", ballId, ball, physics);
    else this.position(ball); // Throws if it has been removed.
    // A blank label hides that of the ball's source.
    if (old || !isBlank(label)) this.#notes.labels.set(ball, label);
  }

  setPosition(ball: BallId, position: VecLike): void {
    this.#call("set_position", (frame) => [
      putBall(frame, ball),
      frame.put(vector, position, "position"),
    ]);
  }

  /** Unlike the two above, this and the four below keep the ball's lasting contacts. */
  setVelocity(ball: BallId, velocity: VecLike): void {
    this.#call("set_velocity", (frame) => [
      putBall(frame, ball),
      frame.put(vector, velocity, "velocity"),
    ]);
  }

  setAngularVelocity(ball: BallId, angularVelocity: Api.Spin): void {
    this.#call("set_angular_velocity", (frame) => [
      putBall(frame, ball),
      frame.put(spin, angularVelocity, "angularVelocity"),
    ]);
  }

  push(ball: BallId, impulse: VecLike): void {
    this.#call("push", (frame) => [putBall(frame, ball), frame.put(vector, impulse, "impulse")]);
  }

  /** Off the centre, a push also sets the ball spinning. `point` is in the world's coordinates. */
  pushAt(ball: BallId, impulse: VecLike, point: VecLike): void {
    this.#call("push_at", (frame) => [
      putBall(frame, ball),
      frame.put(vector, impulse, "impulse"),
      frame.put(vector, point, "point"),
    ]);
  }

  twist(ball: BallId, angularImpulse: Api.Spin): void {
    this.#call("twist", (frame) => [
      putBall(frame, ball),
      frame.put(spin, angularImpulse, "angularImpulse"),
    ]);
  }

  /** It acts on the centre until it is changed. */
  setForce(ball: BallId, force: VecLike): void {
    this.#call("set_force", (frame) => [putBall(frame, ball), frame.put(vector, force, "force")]);
  }

  /** It acts until it is changed. */
  setTorque(ball: BallId, torque: Api.Spin): void {
    this.#call("set_torque", (frame) => [putBall(frame, ball), frame.put(spin, torque, "torque")]);
  }

  /** Pulls the ball towards a moving point, until it is steered anew or until `stopSteering`. */
  steer(ball: BallId, steering: Api.Steering): void {
    this.#call("steer", (frame) => [
      putBall(frame, ball),
      frame.put(structs.steering, steering, "steering"),
    ]);
  }

  stopSteering(ball: BallId): void {
    this.#call("stop_steering", (frame) => [putBall(frame, ball)]);
  }

  /** Sets a ball off from rest with a billiard cue, in 2D. Throws for a miscue. */
  strike(ball: BallId, strike: Api.CueStrike): void {
    if (this.#dimensions !== 2) throw new CaromError("strike needs a world of 2 dimensions");
    this.#call("set_ball", (frame) => {
      const handle = putBall(frame, ball);
      const definition = frame.allocate(structs.ball.size);
      frame.check("carom_world_ball", this.#live(), handle, definition);
      frame.check(
        "carom_struck",
        definition,
        frame.put(structs.cueStrike, strike, "strike"),
        definition,
      );
      return [handle, definition];
    });
  }

  /** Its joints go with it. */
  removeBall(ball: BallId): void {
    this.#call("remove_ball", (frame) => [putBall(frame, ball)]);
  }

  /** A rope or a rod that does not fit its ends draws them to its length, and gives no speed. */
  addJoint(definition: Api.JointDef): JointId {
    return this.#get(jointId, "add_joint", (frame) => [
      frame.put(structs.joint, definition, "joint"),
    ]);
  }

  /** Changes the fields that are given. */
  setJoint(joint: JointId, changes: Partial<Api.JointDef>): void {
    this.#change(structs.joint, "joint", jointId, joint, changes);
  }

  /** Cuts it. */
  removeJoint(joint: JointId): void {
    this.#call("remove_joint", (frame) => [putJoint(frame, joint)]);
  }

  addObstacle(definition: Api.ObstacleDef): ObstacleId {
    return this.#get(obstacleId, "add_obstacle", (frame) => [
      frame.put(structs.obstacle, definition, "obstacle"),
    ]);
  }

  /**
   * Changes the fields that are given, at once. A `zone`, `hinge` or `slider` is replaced whole. To
   * push balls with it, use `setMotion`.
   */
  setObstacle(obstacle: ObstacleId, changes: Partial<Api.ObstacleDef>): void {
    this.#change(structs.obstacle, "obstacle", obstacleId, obstacle, changes);
  }

  /** Moves it on from where it is. `{}` stops it. */
  setMotion(obstacle: ObstacleId, motion: Api.Motion): void {
    this.#call("set_motion", (frame) => [
      putObstacle(frame, obstacle),
      frame.put(structs.motion, motion, "motion"),
    ]);
  }

  /** Of a hinge or a slider. `strength` is the most torque or force, and with 0 the motor is off. */
  setMotor(obstacle: ObstacleId, speed: number, strength: number): void {
    this.#call("set_motor", (frame) => [
      putObstacle(frame, obstacle),
      asNumber(speed, "speed"),
      asNumber(strength, "strength"),
    ]);
  }

  removeObstacle(obstacle: ObstacleId): void {
    this.#call("remove_obstacle", (frame) => [putObstacle(frame, obstacle)]);
  }

  /** Disturbs nothing. */
  setUser(handle: BallId | ObstacleId, user: number): void {
    this.#call(`set_${kindOf(handle)}_user`, (frame) => [
      putHandle(frame, handle),
      asUser(user, "user"),
    ]);
  }

  /** Changes of the timeline that are still to come remain. */
  setGravity(gravity: VecLike): void {
    this.#call("set_gravity", (frame) => [frame.put(vector, gravity, "gravity")]);
  }

  setWind(wind: VecLike): void {
    this.#call("set_wind", (frame) => [frame.put(vector, wind, "wind")]);
  }

  /** Replaces all of them. */
  setAttractors(attractors: readonly Api.Attractor[]): void {
    this.#call("set_attractors", (frame) =>
      putList(frame, structs.attractor, attractors, "attractors"),
    );
  }

  /** Replaces all of them. The balls that they have poured stay, and keep their names and colours. */
  setSources(sources: readonly Api.Source[]): void {
    const [physics, labels] = unlabelledSources(sources, "sources", this.#dimensions);
    const hasLabels = labels.length + this.#notes.sourceLabels.length > 0;
    const kept = (hasLabels ? this.balls() : [])
      .filter((ball) => !this.#notes.labels.get(ball) && this.source(ball) !== undefined)
      .map((ball) => [ball, this.#labelOf(ball) ?? {}] as const);
    this.#call("set_sources", (frame) => putList(frame, structs.source, physics, "sources"));
    for (const [ball, label] of kept) this.#notes.labels.set(ball, label);
    this.#notes.sourceLabels = labels;
  }

  /** Null switches it off. */
  setThermostat(thermostat: Api.Thermostat | null): void {
    this.#call("set_thermostat", (frame) => [
      thermostat === null ? 0 : frame.put(structs.thermostat, thermostat, "thermostat"),
    ]);
  }

  setRestitution(restitution: number): void {
    this.#call("set_restitution", () => [asNumber(restitution, "restitution")]);
  }

  setFriction(friction: number): void {
    this.#call("set_friction", () => [asNumber(friction, "friction")]);
  }

  setRest(rest: Api.RestDef): void {
    this.#call("set_rest", (frame) => [frame.put(structs.rest, rest, "rest")]);
  }

  // Time

  /** Steps are summed with compensation, so 120 steps of 1/60 reach 2. */
  advance(duration: number, options?: Api.AdvanceOptions): Api.AdvanceResult {
    return this.#advance("advance", asNumber(duration, "duration"), options);
  }

  /** Handles every collision up to and including `time`. */
  advanceTo(time: number, options?: Api.AdvanceOptions): Api.AdvanceResult {
    return this.#advance("advance_to", asNumber(time, "time"), options);
  }

  /**
   * What the last advance was asked to record, in time order. If a pocket `removes` balls, an
   * event's ball may be gone by now: ask `contains`.
   */
  events(): Api.WorldEvent[] {
    return this.#list(structs.event, "events");
  }

  // Reading

  dimensions(): 2 | 3 {
    return this.#dimensions as 2 | 3;
  }

  time(): number {
    return this.#get(double, "time");
  }

  gravity(): Vec {
    return this.#get(vector, "gravity");
  }

  ballCount(): number {
    return this.#get(uint32, "ball_count");
  }

  asleepCount(): number {
    return this.#get(uint32, "asleep_count");
  }

  /** A scene's balls come in the order of its file. A new ball may take a removed one's place,
   * but never its handle. Sources, and pockets that remove, change the list in an advance. */
  balls(): BallId[] {
    return this.#list(ballId, "balls");
  }

  obstacles(): ObstacleId[] {
    return this.#list(obstacleId, "obstacles");
  }

  joints(): JointId[] {
    return this.#list(jointId, "joints");
  }

  /**
   * x, y and in 3D z of each ball, in the order of `balls()`. They go into the start of `out`, if
   * that is given, and otherwise into a new array.
   */
  positions(): Fresh<Float64Array>;
  positions<Out extends Float64Array | Float32Array>(out: Out): Out;
  positions(out?: Float64Array | Float32Array): Float64Array | Float32Array {
    return this.#ofEachBall("positions", this.#dimensions, out);
  }

  /** Like `positions`: x, y, z and w of each ball's quaternion. */
  orientations(): Fresh<Float64Array>;
  orientations<Out extends Float64Array | Float32Array>(out: Out): Out;
  orientations(out?: Float64Array | Float32Array): Float64Array | Float32Array {
    return this.#ofEachBall("orientations", 4, out);
  }

  /** Like `positions`: the `angle` of each ball. */
  angles(): Fresh<Float64Array>;
  angles<Out extends Float64Array | Float32Array>(out: Out): Out;
  angles(out?: Float64Array | Float32Array): Float64Array | Float32Array {
    return this.#ofEachBall("angles", 1, out);
  }

  /** Like `positions`. */
  velocities(): Fresh<Float64Array>;
  velocities<Out extends Float64Array | Float32Array>(out: Out): Out;
  velocities(out?: Float64Array | Float32Array): Float64Array | Float32Array {
    return this.#frame((frame) => {
      const { first, count } = frame.borrow("carom_world_balls", this.#live());
      const result = roomFor(count * this.#dimensions, out);
      const velocity = frame.allocate(vector.size);
      for (let i = 0; i < count; i++) {
        frame.check("carom_world_velocity", this.#address, first + i * ballId.size, velocity);
        result.set(vector.read(frame, velocity), i * this.#dimensions);
      }
      return result;
    });
  }

  position(ball: BallId): Vec {
    return this.#get(vector, "position", (frame) => [putBall(frame, ball)]);
  }

  /** With each lap of a periodic box that it has made since it was put down. */
  unwrappedPosition(ball: BallId): Vec {
    return this.#get(vector, "unwrapped_position", (frame) => [putBall(frame, ball)]);
  }

  velocity(ball: BallId): Vec {
    return this.#get(vector, "velocity", (frame) => [putBall(frame, ball)]);
  }

  /** In 2D, the third number is the anticlockwise spin. */
  angularVelocity(ball: BallId): Vec {
    return this.#get(spin, "angular_velocity", (frame) => [putBall(frame, ball)]);
  }

  /**
   * Of a ball, a block or a mesh, its `orientation` now. Of any other obstacle, the turn that it
   * has made since it was added or set.
   */
  orientation(handle: BallId | ObstacleId): Api.Quaternion {
    const name = kindOf(handle) === "ball" ? "orientation" : "obstacle_orientation";
    return this.#get(orientation, name, (frame) => [putHandle(frame, handle)]);
  }

  /** For 2D: its orientation as an angle, anticlockwise from -pi to pi. */
  angle(ball: BallId): number {
    return this.#get(double, "angle", (frame) => [putBall(frame, ball)]);
  }

  /** The ball as it is now. */
  ball(ball: BallId): Api.Ball {
    const physics = this.#get(structs.ball, "ball", (frame) => [putBall(frame, ball)]);
    return Object.assign(physics, this.#labelOf(ball));
  }

  /** The index that its source had among the `sources`. Undefined if no source poured it. */
  source(ball: BallId): number | undefined {
    return this.#ifAny(uint32, "source", ball);
  }

  /**
   * The obstacle where it is now but for its `oscillation`, with what is left of its `duration`. A
   * mesh gives the same two lists each time, so only the first call takes long.
   */
  obstacle(obstacle: ObstacleId): Api.Obstacle {
    return this.#get(structs.obstacle, "obstacle", (frame) => [putObstacle(frame, obstacle)]);
  }

  /**
   * Its angular velocity, summed since it was added or set. In 2D the third number is the angle,
   * with whole turns. In 3D, draw from `orientation`.
   */
  rotation(obstacle: ObstacleId): Vec {
    return this.#get(spin, "obstacle_rotation", (frame) => [putObstacle(frame, obstacle)]);
  }

  /** How far its `oscillation` has moved it from where `obstacle` says. Add it to draw. */
  displacement(obstacle: ObstacleId): Vec {
    return this.#get(vector, "displacement", (frame) => [putObstacle(frame, obstacle)]);
  }

  /** Of the balls that lie on it now. */
  forceOn(obstacle: ObstacleId): Vec {
    return this.#get(vector, "force_on", (frame) => [putObstacle(frame, obstacle)]);
  }

  /** Of all hits and lasting contacts since it was added. Its gain over a time is the mean force. */
  impulseOn(obstacle: ObstacleId): Vec {
    return this.#get(vector, "impulse_on", (frame) => [putObstacle(frame, obstacle)]);
  }

  joint(joint: JointId): Api.Joint {
    return this.#get(structs.joint, "joint", (frame) => [putJoint(frame, joint)]);
  }

  /** The force with which it pulls its ends together. Below zero it pushes them apart. */
  tension(joint: JointId): number {
    return this.#get(double, "tension", (frame) => [putJoint(frame, joint)]);
  }

  /** With its target where that is now. Undefined if the ball is not steered. */
  steering(ball: BallId): Api.PresentSteering | undefined {
    return this.#ifAny(structs.steering, "steering", ball);
  }

  definition(): Api.Definition {
    const definition = this.#get(structs.world, "definition");
    definition.sources.forEach(({ ball }, index) =>
      Object.assign(ball, this.#notes.sourceLabels[index]),
    );
    return definition;
  }

  /** False once it has been removed. */
  contains(handle: BallId | ObstacleId | JointId): boolean {
    if (isJoint(handle))
      return this.#get(flag, "contains_joint", (frame) => [putJoint(frame, handle)]);
    return this.#get(flag, `contains_${kindOf(handle)}`, (frame) => [putHandle(frame, handle)]);
  }

  user(handle: BallId | ObstacleId): number {
    return this.#get(uint64, `${kindOf(handle)}_user`, (frame) => [putHandle(frame, handle)]);
  }

  /** Of motion, spin and height, and that of springs, attractors and wells. */
  energy(): number {
    return this.#get(double, "energy");
  }

  /** The part of it that is in wells, of all pairs together. */
  wellEnergy(): number {
    return this.#get(double, "well_energy");
  }

  /** The lasting contacts, in the order of their balls. */
  contacts(): Api.ContactForce[] {
    return this.#list(structs.contactForce, "contacts");
  }

  /**
   * At `[i][j]`, the flux of momentum along axis i across axis j, by flight and through lasting
   * contacts, as a mean over the box. Pressure is positive. Throws if there is no box.
   */
  stress(): Vec[] {
    return this.#get(tensor, "stress");
  }

  turnover(): Api.Turnover {
    return this.#get(structs.turnover, "turnover");
  }

  /** The deepest overlap, over the smaller ball's radius. */
  maxOverlap(): number {
    return this.#get(double, "max_overlap");
  }

  collisionCounts(): Api.CollisionCounts {
    return this.#get(structs.collisionCounts, "collision_counts");
  }

  /** Snapshots, replays and hashes agree bit for bit only where this is the same. */
  physicsRevision(): number {
    return this.#frame(({ module }) => module.call("carom_physics_revision"));
  }

  /** 64 bits of the state, as 16 hexadecimal digits. They are the same on every platform. */
  hash(): string {
    return this.#get(hash, "hash");
  }

  // Queries

  /** What touches a disc or sphere, or holds a point. */
  overlapping(centre: VecLike, radius = 0, filter: Api.Filter = {}): Api.Thing[] {
    return this.#list(thing as Field<Api.Thing>, "overlapping", (frame) => [
      frame.put(vector, centre, "centre"),
      asNumber(radius, "radius"),
      frame.put(structs.filter, filter, "filter"),
    ]);
  }

  overlappingBox(min: VecLike, max: VecLike, filter: Api.Filter = {}): Api.Thing[] {
    return this.#list(thing as Field<Api.Thing>, "overlapping_box", (frame) => [
      frame.put(vector, min, "min"),
      frame.put(vector, max, "max"),
      frame.put(structs.filter, filter, "filter"),
    ]);
  }

  /** The first thing that the cast runs into, if any. */
  cast(cast: Api.Cast, filter: Api.Filter = {}): Api.CastHit | undefined {
    const hit = this.#get(structs.castHit, "cast", (frame) => [
      frame.put(structs.cast, cast, "cast"),
      frame.put(structs.filter, filter, "filter"),
    ]);
    return (hit as Partial<Api.CastHit>).thing && hit; // It lacks one if the cast met nothing.
  }

  /**
   * The ball's path from now on, which is exactly what happens if the world is not edited, unless
   * `othersStill` is set. The last leg begins where the preview ends.
   */
  preview(ball: BallId, options: Api.PreviewOptions = {}): Api.Leg[] {
    return this.#list(structs.leg, "preview", (frame) => [
      putBall(frame, ball),
      frame.put(structs.previewOptions, options, "options"),
    ]);
  }

  /** The same for a ball that would be added awake, or that `inPlaceOf` would be set to. */
  previewShot(shot: Api.BallDef, options: Api.PreviewOptions = {}, inPlaceOf?: BallId): Api.Leg[] {
    const [physics] = unlabelled(shot, "shot");
    return this.#list(structs.leg, "preview_shot", (frame) => [
      frame.put(structs.ball, physics, "shot"),
      frame.put(structs.previewOptions, options, "options"),
      inPlaceOf === undefined
        ? frame.putBytes(new Uint8Array(ballId.size))
        : frame.put(ballId, inPlaceOf, "inPlaceOf"),
    ]);
  }

  #live(): number {
    if (this.#address === 0) throw new CaromError("this world has been disposed of");
    return this.#address;
  }

  #frame<T>(body: (frame: Frame) => T): T {
    return Frame.run(this.#engine, this.#dimensions, body, this.#meshLists);
  }

  #call(name: string, put: (frame: Frame) => (number | bigint)[]): void {
    this.#frame((frame) => {
      frame.check(`carom_world_${name}`, this.#live(), ...put(frame));
    });
  }

  #get<T>(result: Field<T>, name: string, put?: (frame: Frame) => number[]): T {
    return this.#frame((frame) =>
      frame.get(result, `carom_world_${name}`, this.#live(), ...(put?.(frame) ?? [])),
    );
  }

  #list<T>(item: Field<T>, name: string, put?: (frame: Frame) => number[]): T[] {
    return this.#frame((frame) =>
      frame.list(item, `carom_world_${name}`, this.#live(), ...(put?.(frame) ?? [])),
    );
  }

  #ofEachBall(name: string, numbersEach: number, out: unknown): Float64Array | Float32Array {
    return this.#frame((frame) => {
      const { first, count } = frame.borrow(`carom_world_${name}`, this.#live());
      const result = roomFor(count * numbersEach, out);
      result.set(new Float64Array(frame.view.buffer, first, count * numbersEach));
      return result;
    });
  }

  #advance(name: string, time: number, options: Api.AdvanceOptions | undefined): Api.AdvanceResult {
    return this.#get(structs.advanceResult, name, (frame) => [
      time,
      options === undefined ? 0 : frame.put(structs.advanceOptions, options, "options"),
    ]);
  }

  /** Reads a definition, writes `changes` over it, and sets it. */
  #change(struct: Field, kind: string, id: Field, handle: number, changes: unknown): void {
    this.#call(`set_${kind}`, (frame) => {
      const thing = frame.put(id, handle, kind);
      const definition = frame.allocate(struct.size);
      frame.check(`carom_world_${kind}`, this.#live(), thing, definition);
      struct.write(frame, definition, changes, kind, true);
      return [thing, definition];
    });
  }

  /** For a call that also gives a flag, which says whether the ball has such a thing. */
  #ifAny<T>(result: Field<T>, name: string, ball: BallId): T | undefined {
    return this.#frame((frame) => {
      const found = frame.allocate(result.size);
      const isFound = frame.get(
        flag,
        `carom_world_${name}`,
        this.#live(),
        putBall(frame, ball),
        found,
      );
      return isFound ? result.read(frame, found) : undefined;
    });
  }

  /** Each ball that has a label, of its own or from its source. */
  #labelled(): [BallId, Label][] {
    const { labels, sourceLabels } = this.#notes;
    if (labels.isEmpty && sourceLabels.length === 0) return [];
    return this.balls().flatMap((ball): [BallId, Label][] => {
      const label = this.#labelOf(ball);
      return label ? [[ball, label]] : [];
    });
  }

  #labelOf(ball: BallId): Label | undefined {
    const { labels, sourceLabels } = this.#notes;
    const own = labels.get(ball);
    return own ?? (sourceLabels.length > 0 ? sourceLabels[this.source(ball) ?? -1] : undefined);
  }
}

/** Outside the class, so that it does not keep the world alive. */
function destroyer(engine: Module, address: number): () => void {
  return () => engine.call("carom_world_destroy", address);
}

function roomFor(
  length: number,
  out: unknown = new Float64Array(length),
): Float64Array | Float32Array {
  if (!(out instanceof Float64Array || out instanceof Float32Array)) {
    throw mismatch("out", "a Float64Array or a Float32Array", out);
  }
  if (out.length < length)
    throw new CaromError(`out must hold ${length} numbers, not ${out.length}`);
  return out;
}
