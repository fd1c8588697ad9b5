export type * from "./options.ts";
export type * from "./results.ts";
export type { Size, Sweep } from "./sweep.ts";
export { tune } from "./tune.ts";
