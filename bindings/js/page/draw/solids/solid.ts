// An obstacle in 3D, as three.js draws it.
import type { Obstacle } from "carom";
import * as three from "three";
import { dot, length, minus, scaled, unit } from "../../vectors.js";
import { colors } from "../colors.js";
import { groundOf } from "../forces.js";
import { stripePixels } from "../marks.js";
import { isBelt, isMoving, isSeeThrough, type Piece } from "../scenery.js";
import { anchorOf, geometryOf, vector3 } from "./geometry.js";
import { addStripes } from "./materials.js";
import type { Frame } from "./stage.js";

/** Finding the edges of a larger mesh takes long, and they would only be noise. */
const mostTrianglesWithEdges = 20_000;
const creaseDegrees = 35;
/** In diagonals of the picture. */
const thinnestChain = 0.0015;

const glass = { transparent: true, opacity: 0.25, depthWrite: false };

function colorOf(obstacle: Obstacle): string {
  if (obstacle.type === "pocket") return colors.hole;
  if (obstacle.zone) return colors[groundOf(obstacle.zone)];
  if (obstacle.sensor) return colors.sensor;
  if (obstacle.kick > 0) return colors.bumper;
  return isMoving(obstacle) ? colors.machineBody : colors.body;
}

export class Solid extends three.Group {
  readonly #wave = new three.Vector4();

  constructor(
    { obstacle, orientation, heat }: Piece,
    private readonly frame: Frame,
  ) {
    super();
    const isMesh = obstacle.type === "mesh";
    const geometry = geometryOf(obstacle, thinnestChain * frame.size);
    if (!isMesh && obstacle.type !== "block")
      geometry.applyQuaternion(new three.Quaternion(...orientation).invert());
    this.scale.setScalar((isMesh ? obstacle.scale : 1) / frame.size);

    const isGlass = isSeeThrough(obstacle);
    const look = { color: heat ?? colorOf(obstacle), flatShading: isMesh };
    // Pushed back a little, so that its edges show.
    const surface = new three.MeshLambertMaterial({
      ...look,
      ...(isGlass && glass),
      side: obstacle.oneWay ? three.FrontSide : three.DoubleSide,
      polygonOffset: true,
      polygonOffsetFactor: 1,
    });
    if (isBelt(obstacle)) addStripes(surface, this.#wave);
    this.add(new three.Mesh(geometry, surface));
    if (obstacle.oneWay) {
      const back = new three.MeshLambertMaterial({ ...look, ...glass, side: three.BackSide });
      this.add(new three.Mesh(geometry, back));
    }
    if (obstacle.triangles.length <= mostTrianglesWithEdges && obstacle.radius === 0) {
      const line = { color: isGlass ? look.color : colors.ink, transparent: true, opacity: 0.35 };
      const edges = new three.EdgesGeometry(geometry, creaseDegrees);
      this.add(new three.LineSegments(edges, new three.LineBasicMaterial(line)));
    }
  }

  /** `pixels` is how many the picture has for each unit of the world. */
  follow({ obstacle, orientation }: Piece, time: number, pixels: number): void {
    const { centre, size } = this.frame;
    this.position.copy(vector3(scaled(minus(anchorOf(obstacle), centre), 1 / size)));
    this.quaternion.fromArray(orientation);
    if (!isBelt(obstacle)) return;
    const [way, density] = [unit(obstacle.surfaceVelocity), pixels / stripePixels];
    const phase = (dot(way, centre) - length(obstacle.surfaceVelocity) * time) * density;
    this.#wave.fromArray([...scaled(way, size * density), phase % 1]);
  }
}
