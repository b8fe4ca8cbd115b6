// Draws balls among blocks, lathes and meshes, which hide parts of each other. That takes WebGL, so
// this folder and three.js are fetched only for such a scene.
import type { Ball, Vec } from "carom";
import * as three from "three";
import { length, minus, moved, scaled } from "../../vectors.js";
import type { Bounds, Pen } from "../pen.js";
import { segmentsOf } from "../outline.js";
import { isEndless, type Piece } from "../scenery.js";
import type { Wire } from "../wires.js";
import { vector3 } from "./geometry.js";
import { addSpots } from "./materials.js";
import { Solid } from "./solid.js";

/** WebGL has few digits, so the stage has its origin at `centre`, and `size` as its unit. */
export interface Frame {
  centre: Vec;
  size: number;
}

/** How far before and behind the centre things are seen, in diagonals. */
const depth = 8;
const hiddenBallOpacity = 0.22;

/** All stages share one, since a browser allows few. */
let shared: three.WebGLRenderer | undefined;

function startRenderer(): three.WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2");
  if (!context) throw new Error("This scene needs WebGL 2, which this browser has turned off.");
  return new three.WebGLRenderer({ canvas, context });
}

function ballMeshes(capacity: number): [three.InstancedMesh, three.InstancedMesh] {
  const sides = capacity > 300 ? 10 : 20;
  const sphere = new three.SphereGeometry(1, sides, 0.7 * sides);
  const gloss = new three.MeshPhongMaterial({ shininess: 60, specular: "#555" });
  addSpots(gloss);
  const seen = new three.InstancedMesh(sphere, gloss, capacity);
  seen.instanceColor = new three.InstancedBufferAttribute(new Float32Array(3 * capacity), 3);

  // It is drawn after the obstacles and before the balls, where an obstacle is in front.
  const ghost = new three.MeshBasicMaterial({
    opacity: hiddenBallOpacity,
    blending: three.CustomBlending,
    blendSrcAlpha: three.ZeroFactor,
    blendDstAlpha: three.OneFactor,
    depthFunc: three.GreaterDepth,
    depthWrite: false,
  });
  const hidden = new three.InstancedMesh(sphere, ghost, capacity);
  [hidden.instanceMatrix, hidden.instanceColor] = [seen.instanceMatrix, seen.instanceColor];
  [hidden.renderOrder, seen.renderOrder] = [1, 2];
  seen.frustumCulled = hidden.frustumCulled = false;
  return [seen, hidden];
}

function free(object: three.Object3D): void {
  if (object instanceof three.InstancedMesh) object.dispose();
  const { geometry, material } = object as Partial<
    three.Mesh<three.BufferGeometry, three.Material>
  >;
  geometry?.dispose();
  material?.dispose();
}

export class Stage {
  readonly #renderer = (shared ??= startRenderer());
  readonly #scene = new three.Scene();
  readonly #camera = new three.OrthographicCamera(-1, 1, 1, -1, -depth, depth);
  readonly #frame: Frame;
  readonly #solids: (Solid | undefined)[];
  #balls: [seen: three.InstancedMesh, hidden: three.InstancedMesh];
  /** The colour that each instance was last given. */
  #paints: string[] = [];
  /** WebGL draws only hairlines. They show where a wire passes before a solid, which hides the pen's. */
  readonly #wires = new three.LineSegments(
    new three.BufferGeometry(),
    new three.LineBasicMaterial({ vertexColors: true }),
  );

  /** It leaves planes and bowls to the pen, since they hide nothing. */
  constructor({ min, max }: Bounds, pieces: readonly Piece[], ballCount: number) {
    this.#frame = { centre: scaled(moved(min, max), 0.5), size: length(minus(max, min)) };
    this.#solids = pieces.map((piece) =>
      isEndless(piece.obstacle) ? undefined : new Solid(piece, this.#frame),
    );
    for (const solid of this.#solids) if (solid) this.#scene.add(solid);
    this.#balls = ballMeshes(Math.max(ballCount, 1));

    const lamp = new three.DirectionalLight("#fff", 2.1);
    lamp.position.set(-0.6, 0.9, 0.7);
    this.#camera.add(lamp);
    const sky = new three.HemisphereLight("#dfe8ff", "#39435a", 1.2);
    this.#wires.frustumCulled = false;
    this.#scene.add(...this.#balls, sky, this.#camera, this.#wires);
  }

  /** Takes the same pieces as they are now, and any balls, and draws over what the pen has drawn. */
  draw(
    pen: Pen,
    pieces: readonly Piece[],
    balls: readonly Ball[],
    paintOf: (ball: Ball) => string,
    wires: readonly Wire[],
    time: number,
  ): void {
    pieces.forEach((piece, index) => this.#solids[index]?.follow(piece, time, pen.scale));
    this.#makeRoomFor(balls.length);
    this.#place(balls, paintOf);
    this.#string(wires);
    this.#lookAs(pen);
    const [{ width, height }, canvas] = [pen.canvas, this.#renderer.domElement];
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height)
      this.#renderer.setSize(width, height, false);
    this.#renderer.setClearAlpha(0);
    this.#renderer.render(this.#scene, this.#camera);
    pen.cover(canvas);
  }

  dispose(): void {
    this.#scene.traverse(free);
  }

  #makeRoomFor(count: number): void {
    if (count > this.#balls[0].instanceMatrix.count) {
      this.#scene.remove(...this.#balls);
      this.#balls.forEach(free);
      [this.#balls, this.#paints] = [ballMeshes(2 * count), []];
      this.#scene.add(...this.#balls);
    }
    for (const mesh of this.#balls) mesh.count = count;
  }

  #place(balls: readonly Ball[], paintOf: (ball: Ball) => string): void {
    const [mesh] = this.#balls;
    const { centre, size } = this.#frame;
    const pose = new three.Object3D();
    balls.forEach((ball, index) => {
      const { position, orientation, radius, pocketed } = ball;
      pose.position.fromArray(minus(position, centre)).divideScalar(size);
      pose.quaternion.fromArray(orientation);
      pose.scale.setScalar(pocketed ? 0 : radius / size);
      pose.updateMatrix();
      mesh.setMatrixAt(index, pose.matrix);
      const paint = paintOf(ball);
      if (paint === this.#paints[index]) return;
      this.#paints[index] = paint;
      mesh.setColorAt(index, new three.Color(paint));
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    });
    mesh.instanceMatrix.needsUpdate = true;
  }

  #string(wires: readonly Wire[]): void {
    const { centre, size } = this.#frame;
    const ends = wires.flatMap(({ path, stroke }) => {
      const color = new three.Color(stroke.color).toArray();
      return segmentsOf(path)
        .flat()
        .map((point) => ({ place: scaled(minus(point, centre), 1 / size), color }));
    });
    this.#wires.geometry.dispose();
    this.#wires.geometry = new three.BufferGeometry()
      .setAttribute(
        "position",
        new three.Float32BufferAttribute(
          ends.flatMap(({ place }) => place),
          3,
        ),
      )
      .setAttribute(
        "color",
        new three.Float32BufferAttribute(
          ends.flatMap(({ color }) => color),
          3,
        ),
      );
  }

  #lookAs({ axes, canvas, centre, scale }: Pen): void {
    this.#camera.position
      .fromArray(minus(centre, this.#frame.centre))
      .divideScalar(this.#frame.size);
    const perPixel = 0.5 / (scale * this.#frame.size);
    const [right, top] = [canvas.clientWidth * perPixel, canvas.clientHeight * perPixel];
    Object.assign(this.#camera, { left: -right, right, top, bottom: -top });
    this.#camera.updateProjectionMatrix();
    this.#camera.setRotationFromMatrix(
      new three.Matrix4().makeBasis(vector3(axes.right), vector3(axes.up), vector3(axes.near)),
    );
  }
}
