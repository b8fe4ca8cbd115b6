// The balls of a world as they are now. They may come and go.
import type { Ball, BallId, Definition, World } from "carom";
import { defaultColor } from "../draw/colors.js";
import type { Link } from "../draw/wires.js";
import { length, quaternionAt, vec, vectorAt } from "../vectors.js";

/** Whether a ball has turned, or ever may. */
function canTurn(definition: Definition, present: Ball[]): boolean {
  const { box, cloth, obstacles, materials, sources } = definition;
  const balls = [...present, ...sources.map(({ ball }) => ball)];
  const surfaces = [definition, box, ...obstacles, ...materials, ...balls];
  return (
    cloth !== undefined ||
    surfaces.some((each) => (each?.friction ?? 0) > 0) ||
    balls.some(
      (ball) => length(ball.angularVelocity) + length(ball.torque) > 0 || ball.orientation[3] !== 1,
    )
  );
}

export class Roster {
  readonly hasSpots: boolean;
  /** In the order of `World.balls`. Each has a colour. */
  balls: Ball[] = [];
  links: Link[] = [];
  ids: BallId[] = [];
  #places = new Map<BallId | undefined, number>();
  /** A ball with no colour of its own keeps the one of its first place. */
  readonly #firstPlaces: Map<BallId, number>;
  readonly #hasTurnover: boolean;
  readonly #keepsPocketed: boolean;
  #time: number;

  constructor(
    private readonly world: World,
    definition: Definition,
  ) {
    const pockets = definition.obstacles.filter(({ type }) => type === "pocket");
    this.#hasTurnover = definition.sources.length > 0 || pockets.some(({ removes }) => removes);
    this.#keepsPocketed = pockets.some(({ removes }) => !removes);
    this.#time = world.time();
    this.#firstPlaces = new Map(world.balls().map((id, place) => [id, place]));
    this.#muster();
    this.hasSpots = canTurn(definition, this.balls);
  }

  /** Undefined if it is gone. */
  ball(id: BallId): Ball | undefined {
    return this.balls[this.placeOf(id)];
  }

  placeOf(id: BallId | undefined): number {
    return this.#places.get(id) ?? -1;
  }

  followWorld(): void {
    const { world } = this;
    if (this.#hasTurnover) {
      // After a restart, a handle may come again for the ball of another source.
      if (world.time() < this.#time) this.#places.clear();
      this.#time = world.time();
      this.#muster();
    }
    const positions = world.positions();
    const orientations = this.hasSpots ? world.orientations() : undefined;
    this.balls.forEach((ball, place) => {
      if (this.#keepsPocketed || ball.growth !== 0) {
        const { radius, pocketed } = world.ball(this.ids[place] as BallId);
        Object.assign(ball, { radius, pocketed });
      }
      ball.position = vectorAt(positions, place, ball.position.length);
      if (orientations) ball.orientation = quaternionAt(orientations, place);
    });
  }

  /** Reads only the balls that are new. */
  #muster(): void {
    const { world } = this;
    this.ids = world.balls();
    this.balls = this.ids.map(
      (id) =>
        this.ball(id) ?? {
          color: defaultColor(this.#firstPlaces.get(id) ?? id),
          ...world.ball(id),
        },
    );
    this.#places = new Map(this.ids.map((id, place) => [id, place]));
    this.links = world.joints().map((id) => {
      const { type, a, b, anchor, length: restLength, stiffness } = world.joint(id);
      return {
        type,
        a: this.placeOf(a),
        b: anchor ? vec(anchor) : this.placeOf(b),
        length: restLength,
        stiffness,
      };
    });
  }
}
