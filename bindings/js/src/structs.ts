// The structs of carom.h, field for field and in their order. Their layout never changes.
import { CaromError } from "./error.js";
import {
  bits,
  choice,
  double,
  flag,
  flags,
  has,
  indexAmong,
  limit,
  list,
  optional,
  padding,
  reserved,
  spin,
  struct,
  uint32,
  uint64,
  vector,
  word,
} from "./fields.js";
import type { Field } from "./frame.js";
import { ballId, thing } from "./handles.js";
import type * as Api from "./types.js";

const room = reserved(16);
const resultRoom = reserved(4);
const grip = { restitution: optional, friction: optional };
const identity = { user: uint64, group: bits, mask: bits, material: uint32 };

export const ball = struct<Api.Ball>(
  {
    position: vector,
    velocity: vector,
    angularVelocity: spin,
    radius: double,
    mass: double,
    inertia: double,
    ...grip,
    gravityScale: double,
    growth: double,
    finalRadius: optional,
    ...identity,
    asleep: flag,
    pocketed: flag,
    room,
  },
  "carom_ball_def_default",
);

const motionParts = {
  velocity: vector,
  angularVelocity: spin,
  pivot: vector,
  duration: optional,
  hasPivot: has("pivot"),
  motionRoom: room,
};

export const motion = struct(motionParts, "carom_motion_default");

export const obstacle = struct<Api.Obstacle>(
  {
    type: choice("peg", "plane", "chain", "bowl", "pocket"),
    sensor: flag,
    position: vector,
    normal: vector,
    radius: double,
    ...grip,
    kick: double,
    ...motionParts,
    ...identity,
    closed: flag,
    room,
    points: list(vector),
  },
  "carom_obstacle_def_default",
);

const boxParts = struct<Api.Box>(
  { min: vector, max: vector, ...grip, periodic: flags, material: uint32, room },
  undefined,
  ["min", "max"],
);

/** In C, corners of zero stand for open space. */
const box: Field<Api.Box | undefined> = {
  ...boxParts,
  read: (frame, address) => {
    const value = boxParts.read(frame, address);
    return [...value.min, ...value.max].every((x) => x === 0) ? undefined : value;
  },
  write: (frame, address, value, place) => {
    boxParts.write(frame, address, value, place);
    if (!box.read(frame, address)) throw new CaromError(`${place}.max must be above its min`);
  },
};

export const rest = struct(
  { tick: optional, speed: optional, sleep: flag, room },
  "carom_rest_def_default",
);

export const world = struct<Api.Definition>(
  {
    dimensions: uint32,
    hasCloth: has("cloth"),
    box,
    gravity: vector,
    time: double,
    restitution: double,
    friction: double,
    rollingResistance: double,
    deceleration: double,
    rest,
    cloth: struct({
      sliding: double,
      rolling: double,
      spinning: double,
      gravity: double,
      cushionHeight: double,
      ballThrow: flag,
      room,
    }),
    room,
    timeline: list(struct({ time: double, gravity: vector }, undefined, ["time", "gravity"])),
    obstacles: list(obstacle),
    materials: list(
      struct({ a: uint32, b: uint32, ...grip, room }, "carom_material_pair_default", ["a", "b"]),
    ),
  },
  "carom_world_def_default",
);

/** In the order of their bits. */
const eventNames: Api.EventType[] = [
  "hit",
  "contactBegin",
  "contactEnd",
  "sensorEnter",
  "sensorExit",
  "sleep",
  "wake",
  "jam",
  "pocket",
];

const eventTypes = word(
  (bit) => eventNames[31 - Math.clz32(bit)],
  (value, place) =>
    (value === "all" ? eventNames : [value].flat()).reduce<number>(
      (set, name) => set | (1 << indexAmong(eventNames, name, place)),
      0,
    ),
);

export const advanceOptions = struct(
  {
    maxCollisions: limit,
    record: eventTypes,
    stopAt: eventTypes,
    untilRest: flag,
    threads: padding,
    maxWork: limit,
    room: reserved(15),
  },
  "carom_advance_options_default",
);

export const advanceResult = struct<Api.AdvanceResult>({
  time: double,
  stop: choice("reached", "budget", "rest", "event"),
  resultRoom,
});

export const event = struct<Api.WorldEvent>({
  time: double,
  type: eventTypes,
  padding,
  ball: ballId,
  other: thing,
  point: vector,
  normal: vector,
  impulse: double,
  closingSpeed: double,
  resultRoom,
});

export const collisionCounts = struct<Api.CollisionCounts>({
  ball: uint64,
  wall: uint64,
  obstacle: uint64,
});

export const filter = struct(
  { mask: bits, sensors: flag, ignore: ballId, room },
  "carom_filter_default",
);

export const cast = struct(
  { origin: vector, direction: vector, radius: double, distance: double, room },
  "carom_cast_default",
  ["origin", "direction"],
);

export const castHit = struct<Partial<Api.CastHit>>({
  thing,
  distance: double,
  point: vector,
  normal: vector,
  resultRoom,
});

export const previewOptions = struct(
  { hits: limit, duration: double, maxSteps: limit, room },
  "carom_preview_options_default",
);

export const leg = struct<Api.Leg>({
  time: double,
  position: vector,
  velocity: vector,
  acceleration: vector,
  hit: thing,
  resultRoom,
});

export const cueStrike = struct(
  { speed: double, direction: vector, tip: vector, elevation: double, cueMass: double, room },
  "carom_cue_strike_default",
  ["speed", "direction"],
);

export const hash: Field<string> = {
  ...uint64,
  read: (frame, address) => frame.view.getBigUint64(address, true).toString(16).padStart(16, "0"),
};
