// The rules, with no window: tilt the board until all marbles lie in the cup.
import { type BallId, createWorld, type ObstacleId, type World } from "carom";
import { type BufferGeometry, Quaternion, type Vector2, Vector3 } from "three";
import { cup, marbleRadius, pointAt } from "./board.js";

const gravity = 60;
/** In radians. */
const steepestTilt = 0.11;
/** Of the spring that tilts the board, in 1/s. A stiffer one would toss the marbles. */
const tiltRate = 6.5;
const longestStep = 1 / 60;
/** A marble that has fallen this far starts again. */
const lostHeight = -6;

const starts = [0.72, 0.75, 0.78].map((turn) => pointAt(4.5, turn).setY(marbleRadius));

export class Game {
  readonly marbles: BallId[];
  readonly board: ObstacleId;
  /** The marbles that are in the cup. */
  readonly home = new Set<BallId>();
  falls = 0;
  /** From the first tilt to the win. */
  seconds = 0;
  readonly #spin = new Vector3();

  private constructor(
    readonly world: World,
    geometry: BufferGeometry,
  ) {
    this.board = world.addObstacle({
      type: "mesh",
      vertices: geometry.getAttribute("position").array,
      triangles: geometry.getIndex()?.array,
    });
    world.addObstacle({
      type: "peg",
      position: [0, -cup.depth, 0],
      radius: 0.7 * cup.radius,
      sensor: true,
    });
    this.marbles = starts.map((start) =>
      world.addBall({ position: start.toArray(), radius: marbleRadius }),
    );
  }

  static async start(geometry: BufferGeometry): Promise<Game> {
    const wood = { restitution: 0.3, friction: 0.5, rollingResistance: 0.01 };
    return new Game(await createWorld({ gravity: [0, -gravity, 0], ...wood }), geometry);
  }

  get isWon(): boolean {
    return this.home.size === this.marbles.length;
  }

  /** `lean` is where the marbles should roll, to the right and away. A length of 1 is the most. */
  advance(seconds: number, lean: Vector2): void {
    if (!this.isWon && (this.seconds > 0 || lean.length() > 0)) this.seconds += seconds;
    const steps = Math.ceil(seconds / longestStep);
    for (let step = 0; step < steps; step++) {
      this.#tilt(seconds / steps, lean);
      this.world.advance(seconds / steps, { record: ["sensorEnter", "sensorExit"] });
      for (const { type, ball } of this.world.events()) {
        if (type === "sensorEnter") this.home.add(ball);
        else this.home.delete(ball);
      }
    }
    this.#returnFallen();
  }

  /** The board is given a motion and not a place, so that it carries the marbles. */
  #tilt(seconds: number, lean: Vector2): void {
    const wanted = new Vector3(-lean.y, 0, -lean.x).clampLength(0, 1).multiplyScalar(steepestTilt);
    // For a small turn, twice a quaternion's x, y and z are its axis times its angle.
    const [x, y, z] = this.world.orientation(this.board);
    const lacking = wanted.sub(new Vector3(x, y, z).multiplyScalar(2));
    this.#spin.multiplyScalar(1 - 2 * tiltRate * seconds);
    this.#spin.addScaledVector(lacking, tiltRate ** 2 * seconds);
    this.world.setMotion(this.board, { angularVelocity: this.#spin.toArray() });
  }

  #returnFallen(): void {
    const { world } = this;
    const tilt = new Quaternion(...world.orientation(this.board));
    for (const marble of this.marbles) {
      if (world.position(marble)[1] > lostHeight) continue;
      const position = starts
        .map((start) => start.clone().setY(1).applyQuaternion(tilt).toArray())
        .find((place) => world.overlapping(place, marbleRadius).length === 0);
      if (!position) continue;
      world.setBall(marble, { position, velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
      this.falls++;
    }
  }
}
