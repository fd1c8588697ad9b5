export { compareRuns, findDifference } from "./compare.ts";
export * from "./elements.ts";
export { LaunchError } from "./error.ts";
export { parseLaunch } from "./format/parse.ts";
export { updateLaunchText } from "./format/update.ts";
export type * from "./launch.ts";
export type * from "./results.ts";
export { type RunOptions, runLaunch } from "./run/index.ts";
