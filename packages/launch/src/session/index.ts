/** Runs launches for a tool. It needs no Node, and does not load the launch file parser. */
export { encodeMemory } from "./encode-memory.ts";
export { describeLostOutput } from "./lost-output.ts";
export type * from "./messages.ts";
export { getLengthOffers } from "./overruns.ts";
export * from "./run-session.ts";
export * from "./verdict.ts";
