export { billiardTable, createWorld, load } from "./create.js";
export { CaromError } from "./error.js";
export type * from "./types.js";
export { World } from "./world.js";
