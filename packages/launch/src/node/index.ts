export { readLaunchFile, saveLaunchFile } from "./launch-files.ts";
export * from "./run.ts";
