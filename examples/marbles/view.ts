// Draws a game with three.js.
import * as three from "three";
import { boardRadius, marbleRadius } from "./board.js";
import type { Game } from "./game.js";

const marbleColors = ["#e5322d", "#1668e3", "#f5a300"];
const fieldOfView = 32;

/** Bands that swirl from pole to pole, so that every turn shows. */
function swirl(color: string): three.Texture {
  const [width, height] = [256, 128];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  context.fillStyle = "#fffaf0";
  for (let y = 0; y < height; y++) {
    const bend = 30 * Math.sin((2 * Math.PI * y) / height);
    for (let band = 0; band <= 3; band++) context.fillRect((band * width) / 3 + bend, y, 22, 1);
  }
  return Object.assign(new three.CanvasTexture(canvas), { colorSpace: three.SRGBColorSpace });
}

function sunlight(): three.DirectionalLight {
  const sun = new three.DirectionalLight("#fff3e0", 2.3);
  const reach = 1.15 * boardRadius;
  sun.position.set(-5, 10, 3);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.radius = 2.5;
  sun.shadow.bias = -0.003;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  Object.assign(sun.shadow.camera, { near: 4, far: 24 });
  return sun;
}

export class View {
  readonly #renderer: three.WebGLRenderer;
  readonly #scene = new three.Scene();
  readonly #camera = new three.PerspectiveCamera(fieldOfView);
  readonly #board: three.Mesh;
  readonly #marbles: three.Mesh[];

  constructor(canvas: HTMLCanvasElement, geometry: three.BufferGeometry) {
    this.#renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.shadowMap.enabled = true;
    const wood = { vertexColors: true, flatShading: true, shadowSide: three.FrontSide };
    this.#board = new three.Mesh(geometry, new three.MeshLambertMaterial(wood));
    const sphere = new three.SphereGeometry(marbleRadius);
    this.#marbles = marbleColors.map((color) => {
      const glass = { map: swirl(color), shininess: 120, specular: "#999" };
      return new three.Mesh(sphere, new three.MeshPhongMaterial(glass));
    });
    for (const mesh of [this.#board, ...this.#marbles]) mesh.castShadow = true;
    this.#board.receiveShadow = true;
    const sky = new three.HemisphereLight("#e6eeff", "#5c4630", 1.3);
    this.#scene.add(this.#board, ...this.#marbles, sunlight(), sky);
    new ResizeObserver(() => {
      this.#fit(canvas);
    }).observe(canvas);
    this.#fit(canvas);
  }

  draw({ world, board }: Game): void {
    const [positions, orientations] = [world.positions(), world.orientations()];
    this.#marbles.forEach((marble, index) => {
      marble.position.fromArray(positions, 3 * index);
      marble.quaternion.fromArray(orientations, 4 * index);
    });
    this.#board.quaternion.fromArray(world.orientation(board));
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** Steps back until the whole board shows. */
  #fit({ clientWidth, clientHeight }: HTMLCanvasElement): void {
    const camera = this.#camera;
    camera.aspect = clientWidth / clientHeight;
    const halfView = Math.tan(three.MathUtils.degToRad(fieldOfView / 2));
    const distance = (1.15 * boardRadius) / (halfView * Math.min(camera.aspect, 1));
    camera.position.set(0, 0.85, 0.53).setLength(distance);
    camera.lookAt(0, -0.3, 0);
    camera.updateProjectionMatrix();
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(clientWidth, clientHeight, false);
  }
}
