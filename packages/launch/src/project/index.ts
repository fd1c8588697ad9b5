/** Only `read.ts` imports the JSON parser, so a bundler can defer loading it until a project file is found. */
export { JsonError } from "../json/error.ts";
export { createBuildOptions } from "./build-options.ts";
export { findProjectFile, projectFileName } from "./locate.ts";
export { type BuildSettings, formatBuildOptions } from "./options.ts";
export { buildOptionsFor, findProject, type Override, type Project } from "./read.ts";
export { readText } from "./text.ts";
