export * from "./calls.g.js";
export * from "./types.g.js";
export type { Given, Many } from "./frame.js";
export { DisposedError, ThrongError } from "./handle.js";
export { load } from "./module.js";
export { idAt } from "./world.js";
