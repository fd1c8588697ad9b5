/** `@ndrange/backend-check/debug`. Runs a launch one statement at a time, and reads its state. */
export type { CheckContext } from "../context.ts";
export * from "../machine/geometry.ts";
export type { Extent } from "../machine/objects.ts";
export type { WorkItemState } from "../machine/work-item.ts";
export * from "./evaluate.ts";
export * from "./launch.ts";
export * from "./machine.ts";
export * from "./predict.ts";
export * from "./references.ts";
