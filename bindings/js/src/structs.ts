// Generated from api/fields.toml by api/generate.py. Do not edit.
// The structs of the C API, as they lie in a module's memory.
import * as fields from "./fields.js";
import * as handles from "./handles.js";
import * as meshLists from "./mesh-lists.js";
import type * as Api from "./types.js";

// prettier-ignore
export const obstacleType = fields.choice<Api.ObstacleType>([
  "peg", "plane", "chain", "bowl", "pocket", "polygon", "block", "arc", "lathe", "mesh",
]);

// prettier-ignore
export const jointType = fields.choice<Api.JointType>([
  "rope", "rod", "spring",
]);

// prettier-ignore
export const wall = fields.choice<Api.Wall>([
  "xmin", "xmax", "ymin", "ymax", "zmin", "zmax",
]);

// prettier-ignore
export const kind = fields.choice<Api.Kind>([
  "none", "ball", "wall", "obstacle",
]);

// prettier-ignore
export const eventType = fields.choices<Api.EventType>([
  "hit", "contactBegin", "contactEnd", "sensorEnter", "sensorExit", "sleep", "wake", "jam",
  "pocket", "taut",
]);

// prettier-ignore
export const stop = fields.choice<Api.Stop>([
  "reached", "budget", "rest", "event",
]);

// prettier-ignore
export const billiards = fields.choice<Api.Billiards>([
  "pool", "snooker", "carom",
]);

export const box = fields.struct<Api.Box>(88, "carom_box_default", {
  min: { field: fields.vector, offset: 0, required: true },
  max: { field: fields.vector, offset: 24, required: true },
  periodic: { field: fields.flags, offset: 72 },
  restitution: { field: fields.optional, offset: 48 },
  friction: { field: fields.optional, offset: 56 },
  material: { field: fields.uint32, offset: 84 },
  restitutionFalloff: { field: fields.optional, offset: 64 },
});

export const materialPair = fields.struct(32, "carom_material_pair_default", {
  a: { field: fields.uint32, offset: 24, required: true },
  b: { field: fields.uint32, offset: 28, required: true },
  restitution: { field: fields.optional, offset: 0 },
  friction: { field: fields.optional, offset: 8 },
  restitutionFalloff: { field: fields.optional, offset: 16 },
});

export const cloth = fields.struct(48, "carom_cloth_def_default", {
  sliding: { field: fields.double, offset: 0 },
  rolling: { field: fields.double, offset: 8 },
  spinning: { field: fields.double, offset: 16 },
  gravity: { field: fields.double, offset: 24 },
  ballThrow: { field: fields.flag, offset: 40 },
  cushionHeight: { field: fields.double, offset: 32 },
});

export const gravityChange = fields.struct(32, "carom_gravity_change_default", {
  time: { field: fields.double, offset: 0, required: true },
  gravity: { field: fields.vector, offset: 8, required: true },
});

export const motion = fields.struct(88, "carom_motion_default", {
  velocity: { field: fields.vector, offset: 0 },
  angularVelocity: { field: fields.spin, offset: 24 },
  pivot: { field: fields.vector, offset: 48, flagOffset: 80 },
  duration: { field: fields.optional, offset: 72 },
});

export const attractor = fields.struct(40, "carom_attractor_default", {
  position: { field: fields.vector, offset: 0, required: true },
  strength: { field: fields.double, offset: 24, required: true },
  radius: { field: fields.optional, offset: 32 },
});

export const zone = fields.struct(80, "carom_zone_def_default", {
  gravity: { field: fields.vector, offset: 0, flagOffset: 72 },
  drag: { field: fields.optional, offset: 24 },
  quadraticDrag: { field: fields.optional, offset: 32 },
  wind: { field: fields.vector, offset: 40, flagOffset: 76 },
  deceleration: { field: fields.optional, offset: 64 },
});

export const hingeMotor = fields.struct(16, "carom_hinge_motor_default", {
  speed: { field: fields.double, offset: 0, required: true },
  torque: { field: fields.double, offset: 8, required: true },
});

export const hinge = fields.struct(104, "carom_hinge_def_default", {
  inertia: { field: fields.double, offset: 0, required: true },
  axis: { field: fields.spin, offset: 8 },
  angle: { field: fields.double, offset: 32 },
  limits: { field: fields.pair, offset: 40, flagOffset: 96 },
  stiffness: { field: fields.double, offset: 64 },
  damping: { field: fields.double, offset: 72 },
  motor: { field: hingeMotor, offset: 80, flagOffset: 100 },
});

export const sliderMotor = fields.struct(16, "carom_slider_motor_default", {
  speed: { field: fields.double, offset: 0, required: true },
  force: { field: fields.double, offset: 8, required: true },
});

export const slider = fields.struct(112, "carom_slider_def_default", {
  mass: { field: fields.double, offset: 0, required: true },
  axis: { field: fields.vector, offset: 8, required: true },
  offset: { field: fields.double, offset: 32 },
  limits: { field: fields.pair, offset: 40, flagOffset: 104 },
  stiffness: { field: fields.double, offset: 64 },
  damping: { field: fields.double, offset: 72 },
  motor: { field: sliderMotor, offset: 80, flagOffset: 108 },
  gravityScale: { field: fields.double, offset: 96 },
});

export const obstacle = fields.struct<Api.Obstacle>(688, "carom_obstacle_def_default", {
  type: { field: obstacleType, offset: 624, required: true },
  position: { field: fields.vector, offset: 0 },
  radius: { field: fields.double, offset: 24 },
  normal: { field: fields.vector, offset: 32 },
  axis: { field: fields.vector, offset: 56 },
  points: { field: fields.points(obstacleType, -40), offset: 664 },
  closed: { field: fields.flag, offset: 628 },
  size: { field: fields.vector, offset: 80 },
  angles: { field: fields.pair, offset: 104 },
  vertices: { field: meshLists.vertices, offset: 672 },
  triangles: { field: meshLists.triangles, offset: 680 },
  orientation: { field: fields.orientation, offset: 128 },
  scale: { field: fields.double, offset: 160 },
  oneWay: { field: fields.flag, offset: 632 },
  captureSpeed: { field: fields.optional, offset: 168 },
  restitution: { field: fields.optional, offset: 176 },
  friction: { field: fields.optional, offset: 184 },
  velocity: { field: fields.vector, offset: 192 },
  angularVelocity: { field: fields.spin, offset: 216 },
  pivot: { field: fields.vector, offset: 240, flagOffset: 272 },
  duration: { field: fields.optional, offset: 264 },
  surfaceVelocity: { field: fields.vector, offset: 280 },
  kick: { field: fields.double, offset: 304 },
  sensor: { field: fields.flag, offset: 636 },
  group: { field: fields.bits, offset: 640 },
  mask: { field: fields.bits, offset: 644 },
  material: { field: fields.uint32, offset: 648 },
  restitutionFalloff: { field: fields.optional, offset: 312 },
  zone: { field: zone, offset: 320, flagOffset: 652 },
  hinge: { field: hinge, offset: 400, flagOffset: 656 },
  slider: { field: slider, offset: 504, flagOffset: 660 },
  user: { field: fields.uint64, offset: 616 },
});

export const rest = fields.struct(24, "carom_rest_def_default", {
  tick: { field: fields.optional, offset: 0 },
  speed: { field: fields.optional, offset: 8 },
  sleep: { field: fields.flag, offset: 16 },
});

export const world = fields.struct<Api.Definition>(328, "carom_world_def_default", {
  dimensions: { field: fields.uint32, offset: 288 },
  box: { field: fields.unlessEmpty(box), offset: 0 },
  gravity: { field: fields.vector, offset: 88 },
  timeline: { field: fields.list(gravityChange), offset: 296 },
  time: { field: fields.double, offset: 112 },
  restitution: { field: fields.double, offset: 120 },
  friction: { field: fields.double, offset: 128 },
  rollingResistance: { field: fields.double, offset: 136 },
  deceleration: { field: fields.double, offset: 144 },
  rest: { field: rest, offset: 152 },
  obstacles: { field: fields.list(obstacle), offset: 304 },
  materials: { field: fields.list(materialPair), offset: 312 },
  cloth: { field: cloth, offset: 176, flagOffset: 292 },
  drag: { field: fields.double, offset: 224 },
  quadraticDrag: { field: fields.double, offset: 232 },
  angularDrag: { field: fields.double, offset: 240 },
  wind: { field: fields.vector, offset: 248 },
  attractors: { field: fields.list(attractor), offset: 320 },
  pathTolerance: { field: fields.double, offset: 272 },
  restitutionFalloff: { field: fields.double, offset: 280 },
});

export const ball = fields.struct<Api.Ball>(296, "carom_ball_def_default", {
  position: { field: fields.vector, offset: 0 },
  velocity: { field: fields.vector, offset: 24 },
  radius: { field: fields.double, offset: 48, required: true },
  mass: { field: fields.double, offset: 56 },
  restitution: { field: fields.optional, offset: 64 },
  friction: { field: fields.optional, offset: 72 },
  angularVelocity: { field: fields.spin, offset: 80 },
  orientation: { field: fields.orientation, offset: 104 },
  inertia: { field: fields.double, offset: 136 },
  asleep: { field: fields.flag, offset: 272 },
  pocketed: { field: fields.flag, offset: 276 },
  group: { field: fields.bits, offset: 280 },
  mask: { field: fields.bits, offset: 284 },
  material: { field: fields.uint32, offset: 288 },
  gravityScale: { field: fields.double, offset: 144 },
  growth: { field: fields.double, offset: 152 },
  finalRadius: { field: fields.optional, offset: 160 },
  restitutionFalloff: { field: fields.optional, offset: 168 },
  drag: { field: fields.optional, offset: 176 },
  quadraticDrag: { field: fields.optional, offset: 184 },
  angularDrag: { field: fields.optional, offset: 192 },
  deceleration: { field: fields.optional, offset: 200 },
  force: { field: fields.vector, offset: 208 },
  torque: { field: fields.spin, offset: 232 },
  maxSpeed: { field: fields.optional, offset: 256 },
  user: { field: fields.uint64, offset: 264 },
});

export const ballId = handles.ballId(8, {
  index: { field: fields.uint32, offset: 0 },
  generation: { field: fields.uint32, offset: 4 },
});

export const obstacleId = handles.obstacleId(8, {
  index: { field: fields.uint32, offset: 0 },
  generation: { field: fields.uint32, offset: 4 },
});

export const jointId = handles.jointId(8, {
  index: { field: fields.uint32, offset: 0 },
  generation: { field: fields.uint32, offset: 4 },
});

export const joint = fields.struct<Api.Joint>(88, "carom_joint_def_default", {
  type: { field: jointType, offset: 64, required: true },
  a: { field: ballId, offset: 68, required: true },
  b: { field: handles.orNone(ballId), offset: 76 },
  anchor: { field: fields.vector, offset: 0, flagOffset: 84 },
  length: { field: fields.optional, offset: 24 },
  stiffness: { field: fields.double, offset: 32 },
  damping: { field: fields.double, offset: 40 },
  restitution: { field: fields.double, offset: 48 },
  user: { field: fields.uint64, offset: 56 },
});

export const steering = fields.struct<Api.PresentSteering>(72, "carom_steering_default", {
  target: { field: fields.vector, offset: 0, required: true },
  maxForce: { field: fields.double, offset: 24, required: true },
  velocity: { field: fields.vector, offset: 32 },
  duration: { field: fields.optional, offset: 56 },
  lag: { field: fields.double, offset: 64 },
});

export const thing = handles.thing(24, {
  kind: { field: kind, offset: 0 },
  wall: { field: wall, offset: 4 },
  ball: { field: ballId, offset: 8 },
  obstacle: { field: obstacleId, offset: 16 },
});

export const event = fields.struct<Api.WorldEvent>(120, undefined, {
  time: { field: fields.double, offset: 0 },
  type: { field: eventType, offset: 72 },
  ball: { field: ballId, offset: 76 },
  other: { field: thing, offset: 84 },
  point: { field: fields.vector, offset: 8 },
  normal: { field: fields.vector, offset: 32 },
  impulse: { field: fields.double, offset: 56 },
  closingSpeed: { field: fields.double, offset: 64 },
  joint: { field: handles.orNone(jointId), offset: 108 },
});

export const filter = fields.struct(16, "carom_filter_default", {
  mask: { field: fields.bits, offset: 0 },
  ignore: { field: ballId, offset: 4 },
  sensors: { field: fields.flag, offset: 12 },
});

export const cast = fields.struct(64, "carom_cast_default", {
  origin: { field: fields.vector, offset: 0, required: true },
  direction: { field: fields.vector, offset: 24, required: true },
  radius: { field: fields.double, offset: 48 },
  distance: { field: fields.double, offset: 56 },
});

export const castHit = fields.struct<Api.CastHit>(80, undefined, {
  thing: { field: thing, offset: 56 },
  distance: { field: fields.double, offset: 0 },
  point: { field: fields.vector, offset: 8 },
  normal: { field: fields.vector, offset: 32 },
});

export const leg = fields.struct<Api.Leg>(104, undefined, {
  time: { field: fields.double, offset: 0 },
  position: { field: fields.vector, offset: 8 },
  velocity: { field: fields.vector, offset: 32 },
  acceleration: { field: fields.vector, offset: 56 },
  hit: { field: thing, offset: 80 },
});

export const collisionCounts = fields.struct<Api.CollisionCounts>(24, undefined, {
  ball: { field: fields.uint64, offset: 0 },
  wall: { field: fields.uint64, offset: 8 },
  obstacle: { field: fields.uint64, offset: 16 },
});

export const advanceOptions = fields.struct(32, "carom_advance_options_default", {
  maxCollisions: { field: fields.limit, offset: 0 },
  record: { field: eventType, offset: 16 },
  stopAt: { field: eventType, offset: 20 },
  untilRest: { field: fields.flag, offset: 24 },
  maxWork: { field: fields.limit, offset: 8 },
});

export const advanceResult = fields.struct<Api.AdvanceResult>(16, undefined, {
  time: { field: fields.double, offset: 0 },
  stop: { field: stop, offset: 8 },
});

export const previewOptions = fields.struct(32, "carom_preview_options_default", {
  hits: { field: fields.limit, offset: 0 },
  duration: { field: fields.double, offset: 8 },
  maxSteps: { field: fields.limit, offset: 16 },
  othersStill: { field: fields.flag, offset: 24 },
});

export const cueStrike = fields.struct(72, "carom_cue_strike_default", {
  speed: { field: fields.double, offset: 0, required: true },
  direction: { field: fields.pair, offset: 8, required: true },
  tip: { field: fields.pair, offset: 32 },
  elevation: { field: fields.double, offset: 56 },
  cueMass: { field: fields.double, offset: 64 },
});
