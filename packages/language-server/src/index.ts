export * from "./analysis/index.ts";
export { measureOverheads, type Overheads } from "./analysis/lowering.ts";
export * from "./protocol.ts";
export type * from "./server/host.ts";
export { serve } from "./server/index.ts";
