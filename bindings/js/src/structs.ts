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
  "pocket", "taut", "pour",
]);

// prettier-ignore
export const stop = fields.choice<Api.Stop>([
  "reached", "budget", "rest", "event",
]);

// prettier-ignore
export const billiards = fields.choice<Api.Billiards>([
  "pool", "snooker", "carom",
]);

export const box = fields.struct<Api.Box>(112, "carom_box_default", {
  min: { field: fields.vector, offset: 0, required: true },
  max: { field: fields.vector, offset: 24, required: true },
  periodic: { field: fields.flags, offset: 96 },
  restitution: { field: fields.optional, offset: 48 },
  friction: { field: fields.optional, offset: 56 },
  material: { field: fields.uint32, offset: 108 },
  restitutionFalloff: { field: fields.optional, offset: 64 },
  tangentialRestitution: { field: fields.optional, offset: 72 },
  temperature: { field: fields.optional, offset: 80 },
  shearRate: { field: fields.double, offset: 88 },
});

export const materialPair = fields.struct(40, "carom_material_pair_default", {
  a: { field: fields.uint32, offset: 32, required: true },
  b: { field: fields.uint32, offset: 36, required: true },
  restitution: { field: fields.optional, offset: 0 },
  friction: { field: fields.optional, offset: 8 },
  restitutionFalloff: { field: fields.optional, offset: 16 },
  tangentialRestitution: { field: fields.optional, offset: 24 },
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

export const oscillation = fields.struct(40, "carom_oscillation_default", {
  amplitude: { field: fields.vector, offset: 0, required: true },
  period: { field: fields.double, offset: 24, required: true },
  phase: { field: fields.double, offset: 32 },
});

export const motion = fields.struct(128, "carom_motion_default", {
  velocity: { field: fields.vector, offset: 0 },
  angularVelocity: { field: fields.spin, offset: 24 },
  pivot: { field: fields.vector, offset: 48, flagOffset: 120 },
  duration: { field: fields.optional, offset: 72 },
  oscillation: { field: oscillation, offset: 80, flagOffset: 124 },
});

export const thermostat = fields.struct(16, "carom_thermostat_default", {
  temperature: { field: fields.double, offset: 0, required: true },
  rate: { field: fields.double, offset: 8, required: true },
});

export const well = fields.struct(16, "carom_well_default", {
  range: { field: fields.double, offset: 0, required: true },
  depth: { field: fields.double, offset: 8, required: true },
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

export const obstacle = fields.struct<Api.Obstacle>(752, "carom_obstacle_def_default", {
  type: { field: obstacleType, offset: 680, required: true },
  position: { field: fields.vector, offset: 0 },
  radius: { field: fields.double, offset: 24 },
  normal: { field: fields.vector, offset: 32 },
  axis: { field: fields.vector, offset: 56 },
  points: { field: fields.points(obstacleType, -48), offset: 728 },
  closed: { field: fields.flag, offset: 684 },
  size: { field: fields.vector, offset: 80 },
  angles: { field: fields.pair, offset: 104 },
  vertices: { field: meshLists.vertices, offset: 736 },
  triangles: { field: meshLists.triangles, offset: 744 },
  orientation: { field: fields.orientation, offset: 128 },
  scale: { field: fields.double, offset: 160 },
  oneWay: { field: fields.flag, offset: 688 },
  captureSpeed: { field: fields.optional, offset: 168 },
  removes: { field: fields.flag, offset: 692 },
  restitution: { field: fields.optional, offset: 176 },
  friction: { field: fields.optional, offset: 184 },
  velocity: { field: fields.vector, offset: 192 },
  angularVelocity: { field: fields.spin, offset: 216 },
  pivot: { field: fields.vector, offset: 240, flagOffset: 312 },
  duration: { field: fields.optional, offset: 264 },
  oscillation: { field: oscillation, offset: 272, flagOffset: 316 },
  surfaceVelocity: { field: fields.vector, offset: 320 },
  kick: { field: fields.double, offset: 344 },
  sensor: { field: fields.flag, offset: 696 },
  group: { field: fields.bits, offset: 700 },
  mask: { field: fields.bits, offset: 704 },
  material: { field: fields.uint32, offset: 708 },
  restitutionFalloff: { field: fields.optional, offset: 352 },
  tangentialRestitution: { field: fields.optional, offset: 360 },
  temperature: { field: fields.optional, offset: 368 },
  zone: { field: zone, offset: 376, flagOffset: 712 },
  hinge: { field: hinge, offset: 456, flagOffset: 716 },
  slider: { field: slider, offset: 560, flagOffset: 720 },
  user: { field: fields.uint64, offset: 672 },
});

export const rest = fields.struct(24, "carom_rest_def_default", {
  tick: { field: fields.optional, offset: 0 },
  speed: { field: fields.optional, offset: 8 },
  sleep: { field: fields.flag, offset: 16 },
});

export const ball = fields.struct<Api.Ball>(304, "carom_ball_def_default", {
  position: { field: fields.vector, offset: 0 },
  velocity: { field: fields.vector, offset: 24 },
  radius: { field: fields.double, offset: 48, required: true },
  mass: { field: fields.double, offset: 56 },
  restitution: { field: fields.optional, offset: 64 },
  friction: { field: fields.optional, offset: 72 },
  angularVelocity: { field: fields.spin, offset: 80 },
  orientation: { field: fields.orientation, offset: 104 },
  inertia: { field: fields.double, offset: 136 },
  asleep: { field: fields.flag, offset: 280 },
  pocketed: { field: fields.flag, offset: 284 },
  group: { field: fields.bits, offset: 288 },
  mask: { field: fields.bits, offset: 292 },
  material: { field: fields.uint32, offset: 296 },
  gravityScale: { field: fields.double, offset: 144 },
  growth: { field: fields.double, offset: 152 },
  finalRadius: { field: fields.optional, offset: 160 },
  restitutionFalloff: { field: fields.optional, offset: 168 },
  tangentialRestitution: { field: fields.optional, offset: 176 },
  drag: { field: fields.optional, offset: 184 },
  quadraticDrag: { field: fields.optional, offset: 192 },
  angularDrag: { field: fields.optional, offset: 200 },
  deceleration: { field: fields.optional, offset: 208 },
  force: { field: fields.vector, offset: 216 },
  torque: { field: fields.spin, offset: 240 },
  maxSpeed: { field: fields.optional, offset: 264 },
  user: { field: fields.uint64, offset: 272 },
});

export const source = fields.struct(368, "carom_source_default", {
  ball: { field: ball, offset: 0, required: true },
  min: { field: fields.vector, offset: 304, required: true },
  max: { field: fields.vector, offset: 328, required: true },
  rate: { field: fields.double, offset: 352, required: true },
  count: { field: fields.uint32, offset: 360, flagOffset: 364 },
});

export const world = fields.struct<Api.Definition>(416, "carom_world_def_default", {
  dimensions: { field: fields.uint32, offset: 352 },
  box: { field: fields.unlessEmpty(box), offset: 0 },
  gravity: { field: fields.vector, offset: 112 },
  timeline: { field: fields.list(gravityChange), offset: 376 },
  time: { field: fields.double, offset: 136 },
  restitution: { field: fields.double, offset: 144 },
  friction: { field: fields.double, offset: 152 },
  rollingResistance: { field: fields.double, offset: 160 },
  deceleration: { field: fields.double, offset: 168 },
  rest: { field: rest, offset: 176 },
  obstacles: { field: fields.list(obstacle), offset: 384 },
  materials: { field: fields.list(materialPair), offset: 392 },
  cloth: { field: cloth, offset: 200, flagOffset: 356 },
  drag: { field: fields.double, offset: 248 },
  quadraticDrag: { field: fields.double, offset: 256 },
  angularDrag: { field: fields.double, offset: 264 },
  wind: { field: fields.vector, offset: 272 },
  attractors: { field: fields.list(attractor), offset: 400 },
  pathTolerance: { field: fields.double, offset: 296 },
  restitutionFalloff: { field: fields.double, offset: 304 },
  tangentialRestitution: { field: fields.double, offset: 312 },
  thermostat: { field: thermostat, offset: 320, flagOffset: 360 },
  well: { field: well, offset: 336, flagOffset: 364 },
  sources: { field: fields.list(source), offset: 408 },
  seed: { field: fields.uint32, offset: 368 },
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

export const contactForce = fields.struct<Api.ContactForce>(104, undefined, {
  ball: { field: ballId, offset: 72 },
  other: { field: thing, offset: 80 },
  point: { field: fields.vector, offset: 0 },
  normal: { field: fields.vector, offset: 24 },
  force: { field: fields.vector, offset: 48 },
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

export const collisionCounts = fields.struct<Api.CollisionCounts>(32, undefined, {
  ball: { field: fields.uint64, offset: 0 },
  wall: { field: fields.uint64, offset: 8 },
  obstacle: { field: fields.uint64, offset: 16 },
  well: { field: fields.uint64, offset: 24 },
});

export const turnover = fields.struct<Api.Turnover>(16, undefined, {
  poured: { field: fields.uint64, offset: 0 },
  removed: { field: fields.uint64, offset: 8 },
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
