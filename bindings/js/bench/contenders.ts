// One scene of discs in a box, in each engine. The peers step at 60 Hz with their default solvers.
import RAPIER from "@dimforge/rapier2d-compat";
import { type Ball, type Box, createWorld, type Definition } from "carom";
import Matter from "matter-js";
import * as planck from "planck";

export const frameSeconds = 1 / 60;

export interface Scene {
  world: Definition & { box: Box };
  balls: Ball[];
}

export interface Contender {
  /** Moves on by a frame, and reads every position. */
  frame(positions: Float64Array): void;
  /** x, y and spin of each ball. */
  velocities(): [number, number, number][];
  isAsleep(): boolean;
  dispose(): void;
}

export type Engine = (scene: Scene) => Promise<Contender> | Contender;

const isElastic = (scene: Scene): boolean => scene.world.restitution === 1;
const inertiaOf = (ball: Ball): number => ball.inertia * ball.mass * ball.radius ** 2;
const xy = ([x, y]: [number, number, ...number[]], scale = 1): { x: number; y: number } => ({
  x: x * scale,
  y: y * scale,
});

/** Thick slabs round the box: the centre and half the size of each. */
function walls({ min, max }: Box): { x: number; y: number; halfX: number; halfY: number }[] {
  const [x, y] = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const [halfX, halfY] = [max[0] - x, max[1] - y];
  return [-1, 1].flatMap((side) => [
    { x: x + side * (halfX + 1), y, halfX: 1, halfY: halfY + 2 },
    { x, y: y + side * (halfY + 1), halfX: halfX + 2, halfY: 1 },
  ]);
}

const inCarom: Engine = async (scene) => {
  const world = await createWorld(scene.world);
  const balls = scene.balls.map((ball) => world.addBall(ball));
  return {
    frame: (positions) => {
      world.advance(frameSeconds);
      world.positions(positions);
    },
    velocities: () =>
      balls.map((id) => {
        const { velocity, angularVelocity } = world.ball(id);
        return [velocity[0], velocity[1], angularVelocity[2] ?? 0];
      }),
    isAsleep: () => world.asleepCount() === balls.length,
    dispose: () => {
      world.dispose();
    },
  };
};

await RAPIER.init();

const inRapier: Engine = (scene) => {
  const world = new RAPIER.World(xy(scene.world.gravity));
  world.timestep = frameSeconds;
  const made = (shape: RAPIER.ColliderDesc): RAPIER.ColliderDesc =>
    shape.setRestitution(scene.world.restitution).setFriction(scene.world.friction);
  for (const { x, y, halfX, halfY } of walls(scene.world.box)) {
    world.createCollider(made(RAPIER.ColliderDesc.cuboid(halfX, halfY)).setTranslation(x, y));
  }
  const bodies = scene.balls.map((ball) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(ball.position[0], ball.position[1])
        .setLinvel(ball.velocity[0], ball.velocity[1])
        .setCanSleep(!isElastic(scene)),
    );
    const shape = made(RAPIER.ColliderDesc.ball(ball.radius));
    world.createCollider(shape.setMassProperties(ball.mass, { x: 0, y: 0 }, inertiaOf(ball)), body);
    return body;
  });
  const position = { x: 0, y: 0 };
  return {
    frame: (positions) => {
      world.step();
      bodies.forEach((body, i) => {
        body.translation(position);
        positions[2 * i] = position.x;
        positions[2 * i + 1] = position.y;
      });
    },
    velocities: () => bodies.map((body) => [body.linvel().x, body.linvel().y, body.angvel()]),
    isAsleep: () => bodies.every((body) => body.isSleeping()),
    dispose: () => {
      world.free();
    },
  };
};

const planckThreshold = planck.Settings.velocityThreshold;

const inPlanck: Engine = (scene) => {
  planck.Settings.velocityThreshold = isElastic(scene) ? 0 : planckThreshold;
  const world = new planck.World({ gravity: xy(scene.world.gravity) });
  const { restitution, friction } = scene.world;
  for (const { x, y, halfX, halfY } of walls(scene.world.box)) {
    world
      .createBody({ x, y })
      .createFixture(new planck.Box(halfX, halfY), { restitution, friction });
  }
  const bodies = scene.balls.map((ball) => {
    const body = world.createDynamicBody({
      position: xy(ball.position),
      linearVelocity: xy(ball.velocity),
    });
    body.createFixture(new planck.Circle(ball.radius), { restitution, friction });
    body.setMassData({ mass: ball.mass, center: { x: 0, y: 0 }, I: inertiaOf(ball) });
    return body;
  });
  return {
    frame: (positions) => {
      world.step(frameSeconds, 8, 3);
      readPositions(bodies, (body) => body.getPosition(), 1, positions);
    },
    velocities: () =>
      bodies.map((body) => [
        body.getLinearVelocity().x,
        body.getLinearVelocity().y,
        body.getAngularVelocity(),
      ]),
    isAsleep: () => bodies.every((body) => !body.isAwake()),
    dispose: () => undefined,
  };
};

const resolver = Matter.Resolver as unknown as { _restingThresh: number };
const matterThreshold = resolver._restingThresh;

// Matter is tuned for pixels, and has its velocities for each frame and its gravity for each ms².
const inMatter: Engine = (scene) => {
  const pixels = 40;
  resolver._restingThresh = isElastic(scene) ? 0.001 : matterThreshold;
  const gravity = { ...xy(scene.world.gravity, pixels), scale: 1e-6 };
  const engine = Matter.Engine.create({ gravity, enableSleeping: !isElastic(scene) });
  const { restitution, friction } = scene.world;
  const slabs = walls(scene.world.box).map(({ x, y, halfX, halfY }) =>
    Matter.Bodies.rectangle(x * pixels, y * pixels, 2 * halfX * pixels, 2 * halfY * pixels, {
      isStatic: true,
    }),
  );
  const bodies = scene.balls.map((ball) => {
    const { x, y } = xy(ball.position, pixels);
    const body = Matter.Bodies.circle(x, y, ball.radius * pixels, {
      restitution,
      friction,
      frictionAir: 0,
    });
    Matter.Body.setMass(body, ball.mass);
    // Its circles are polygons, which would spin each other up without any friction.
    if (friction === 0) Matter.Body.setInertia(body, Infinity);
    const velocity = xy(ball.velocity, pixels * frameSeconds);
    Matter.Body.setVelocity(body, Matter.Vector.create(velocity.x, velocity.y));
    return body;
  });
  Matter.Composite.add(engine.world, [...slabs, ...bodies]);
  return {
    frame: (positions) => {
      Matter.Engine.update(engine, 1000 * frameSeconds);
      readPositions(bodies, (body) => body.position, 1 / pixels, positions);
    },
    velocities: () =>
      bodies.map(({ velocity: { x, y }, angularVelocity }) => [
        x / pixels / frameSeconds,
        y / pixels / frameSeconds,
        angularVelocity / frameSeconds,
      ]),
    isAsleep: () => bodies.every((body) => body.isSleeping),
    dispose: () => undefined,
  };
};

function readPositions<Body>(
  bodies: Body[],
  positionOf: (body: Body) => { x: number; y: number },
  scale: number,
  positions: Float64Array,
): void {
  bodies.forEach((body, i) => {
    const { x, y } = positionOf(body);
    positions[2 * i] = x * scale;
    positions[2 * i + 1] = y * scale;
  });
}

export const engines: [name: string, create: Engine][] = [
  ["carom", inCarom],
  ["Rapier", inRapier],
  ["Planck", inPlanck],
  ["Matter", inMatter],
];
